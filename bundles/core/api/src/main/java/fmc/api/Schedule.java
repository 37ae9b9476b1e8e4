package fmc.api;

/** A real number that moves during training. */
public record Schedule(double from, double to, Curve curve) {
    /** How the value gets from one end to the other. */
    public enum Curve {
        EXPONENTIAL,
        LINEAR
    }

    public Schedule {
        if (curve == Curve.EXPONENTIAL && from != to && !(from > 0 && to > 0)) {
            throw new InputException("an exponential schedule needs both ends above zero; add \"curve\": \"linear\"");
        }
    }

    public static Schedule constant(double value) {
        return new Schedule(value, value, Curve.LINEAR);
    }

    public boolean varies() {
        return from != to;
    }

    /** The value at a progress from 0 to 1. Both ends are exact. */
    public double at(double progress) {
        if (progress >= 1 || !varies()) {
            return to;
        }
        return curve == Curve.LINEAR ? from + (to - from) * progress : from * StrictMath.pow(to / from, progress);
    }
}
