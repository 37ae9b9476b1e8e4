package fmc.data.transform;

/**
 * One logicle function (Parks, Roederer and Moore 2006; Moore and Parks 2012), from 0 to M as in flowCore.
 *
 * <p>With z the distance from the data's zero, in natural logarithms, a value is x = k · g(z), where g(z) = (e^z − 1) −
 * p² (e^(−z/p) − 1). The function is odd about that zero. p solves W = 2p log₁₀ p / (p + 1), and k puts T at the top. g has
 * no inverse in closed form, but z is nearly linear in u = asinh(g / (1 + p)), so cubics between knots in u give it.
 */
final class LogicleScale {
    static final double LN_10 = StrictMath.log(10);
    private static final int KNOTS_PER_UNIT = 64;

    /** Past this u, which is far above T, each value is solved for. */
    private static final int LAST_U = 16;

    private final double p;
    private final double k;
    private final double zero;
    private final double perZ;
    private final double perX;

    /** z at each knot, and its slope for one step between knots, in turn. */
    private final double[] knots = new double[2 * (LAST_U * KNOTS_PER_UNIT + 1)];

    LogicleScale(double top, double width, double decades, double extra) {
        p = solveP(width);
        k = top / g(LN_10 * (decades - width));
        zero = decades * (width + extra) / (decades + extra);
        perZ = decades / (decades + extra) / LN_10;
        perX = 1 / (k * (1 + p));
        double z = 0;
        for (int i = 0; i < knots.length / 2; i++) {
            double u = (double) i / KNOTS_PER_UNIT;
            z = solveZ((1 + p) * StrictMath.sinh(u), z);
            knots[2 * i] = z;
            knots[2 * i + 1] = (1 + p) * StrictMath.cosh(u) / slope(z) / KNOTS_PER_UNIT;
        }
    }

    /** By bisection. W is between log₁₀ p and twice that. */
    private static double solveP(double width) {
        double low = 1;
        double high = StrictMath.pow(10, width);
        for (int step = 0; step < 100; step++) {
            double middle = Math.sqrt(low * high);
            if (2 * middle * StrictMath.log10(middle) / (middle + 1) < width) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private double g(double z) {
        return StrictMath.expm1(z) - p * p * StrictMath.expm1(-z / p);
    }

    private double slope(double z) {
        return StrictMath.exp(z) + p * StrictMath.exp(-z / p);
    }

    /** By Newton's method, which converges from any start because g is convex. */
    private double solveZ(double target, double start) {
        double z = start;
        double step;
        do {
            step = (g(z) - target) / slope(z);
            z -= step;
        } while (Math.abs(step) > 1e-8);
        return z;
    }

    double forward(double x) {
        double at = Logarithm.asinh(Math.abs(x) * perX) * KNOTS_PER_UNIT;
        if (at >= LAST_U * KNOTS_PER_UNIT) {
            double target = Math.abs(x) / k;
            return zero + Math.copySign(perZ * solveZ(target, StrictMath.log(target)), x);
        }
        int knot = (int) at;
        double t = at - knot;
        double rise = knots[2 * knot + 2] - knots[2 * knot];
        double first = knots[2 * knot + 1];
        double last = knots[2 * knot + 3];
        double z = knots[2 * knot] + t * (first + t * (3 * rise - 2 * first - last + t * (first + last - 2 * rise)));
        return zero + Math.copySign(perZ * z, x);
    }

    double back(double y) {
        return Math.copySign(k * g(Math.abs(y - zero) / perZ), y - zero);
    }
}
