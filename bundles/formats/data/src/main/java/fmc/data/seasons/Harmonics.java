package fmc.data.seasons;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.formats.dates.CalendarDate;
import fmc.formats.dates.CfCalendar;

/**
 * The cycle a₀ + Σₖ aₖ cos 2πkt + bₖ sin 2πkt, where t is the day's place in a year of 365 days. Each column's coefficients
 * are the weighted least-squares fit to the values that it has. There is a harmonic for every four months of the year that
 * have rows, so one season gets one.
 */
final class Harmonics implements SeasonalCycle {
    private static final int MONTHS_PER_HARMONIC = 4;

    /** A term is dropped if the earlier ones leave less than this share of it unexplained, as with a few values. */
    private static final double LEAST_PIVOT = 1e-9;

    /** A coefficient below this share of the mean is rounding, which would make a constant column vary. */
    private static final double ROUNDING = 1e-9;

    /** By term, and then by column. */
    private final double[][] coefficients;

    /** The same in float32, and then what that rounds off a₀, which may be far larger than the anomalies. */
    private final float[][] narrow;

    private final Matrix seen;

    /** {@code seen} has the days that training had. */
    Harmonics(Matrix fitted, Matrix seen) {
        this.seen = seen;
        coefficients = fitted.toRows();
        narrow = new float[coefficients.length + 1][fitted.columns()];
        for (int c = 0; c < fitted.columns(); c++) {
            for (int t = 0; t < coefficients.length; t++) {
                narrow[t][c] = (float) coefficients[t][c];
            }
            narrow[coefficients.length][c] = (float) (coefficients[0][c] - narrow[0][c]);
        }
    }

    static Matrix fit(Dataset data, RowDates dates, int months) {
        int terms = 1 + 2 * ((months + MONTHS_PER_HARMONIC - 1) / MONTHS_PER_HARMONIC);
        int width = data.width();
        HarmonicSums sums = data.reduce(() -> new HarmonicSums.Summing(dates, terms, width));
        Matrix coefficients = new Matrix(terms, width);
        for (int c = 0; c < width; c++) {
            double[] solved = solve(sums.products(c), sums.moments(c));
            for (int t = 0; t < terms; t++) {
                coefficients.set(t, c, t > 0 && Math.abs(solved[t]) < ROUNDING * Math.abs(solved[0]) ? 0 : solved[t]);
            }
        }
        return coefficients;
    }

    /** The terms at a date. The 29th and 30th of February lie halfway between the 28th and 1 March. */
    static double[] terms(CalendarDate date, int count) {
        double day =
                CfCalendar.daysBefore(date.month()) + (date.month() == 2 ? Math.min(date.day(), 28.5) : date.day()) - 1;
        double[] terms = new double[count];
        terms[0] = 1;
        for (int k = 1; 2 * k < count; k++) {
            terms[2 * k - 1] = StrictMath.cos(2 * Math.PI * k * day / 365);
            terms[2 * k] = StrictMath.sin(2 * Math.PI * k * day / 365);
        }
        return terms;
    }

    /** Solves the normal equations by elimination, in place. A term that is dropped gets 0. */
    private static double[] solve(double[] products, double[] moments) {
        int n = moments.length;
        double least = LEAST_PIVOT * products[0];
        for (int p = 0; p < n; p++) {
            for (int i = p + 1; i < n && products[p * n + p] > least; i++) {
                double factor = products[i * n + p] / products[p * n + p];
                for (int j = p; j < n; j++) {
                    products[i * n + j] -= factor * products[p * n + j];
                }
                moments[i] -= factor * moments[p];
            }
        }
        for (int p = n - 1; p >= 0; p--) {
            for (int j = p + 1; j < n; j++) {
                moments[p] -= products[p * n + j] * moments[j];
            }
            moments[p] = products[p * n + p] > least ? moments[p] / products[p * n + p] : 0;
        }
        return moments;
    }

    @Override
    public boolean covers(CalendarDate date) {
        return DateCoverage.hasMonth(seen, date);
    }

    @Override
    public void subtract(CalendarDate date, double[] row) {
        double[] terms = terms(date, coefficients.length);
        add(-1, coefficients[0], 0, coefficients[0], row);
        for (int t = 1; t < terms.length; t += 2) {
            add(-terms[t], coefficients[t], -terms[t + 1], coefficients[t + 1], row);
        }
    }

    @Override
    public void subtract(CalendarDate date, float[] row) {
        double[] terms = terms(date, coefficients.length);
        subtract(1, narrow[0], 1, narrow[terms.length], row);
        for (int t = 1; t < terms.length; t += 2) {
            subtract((float) terms[t], narrow[t], (float) terms[t + 1], narrow[t + 1], row);
        }
    }

    /** Takes a x from a row, and then b y. */
    private static void subtract(float a, float[] x, float b, float[] y, float[] row) {
        for (int c = 0; c < row.length; c++) {
            row[c] = row[c] - a * x[c] - b * y[c];
        }
    }

    /** into += a x + b y. */
    static void add(double a, double[] x, double b, double[] y, double[] into) {
        for (int c = 0; c < into.length; c++) {
            into[c] += a * x[c] + b * y[c];
        }
    }
}
