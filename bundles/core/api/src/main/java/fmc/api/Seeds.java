package fmc.api;

import java.util.SplittableRandom;

/** Derives independent random streams from a run's one seed, so that no result depends on threads or on order. */
public final class Seeds {
    private Seeds() {}

    /** The seed of the stream with this purpose and number, such as an epoch or a row. */
    public static long derive(long seed, String purpose, long number) {
        long named = new SplittableRandom(seed).nextLong() + purpose.hashCode();
        return new SplittableRandom(new SplittableRandom(named).nextLong() + number).nextLong();
    }

    public static SplittableRandom stream(long seed, String purpose, long number) {
        return new SplittableRandom(derive(seed, purpose, number));
    }
}
