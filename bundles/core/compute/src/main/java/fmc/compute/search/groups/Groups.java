package fmc.compute.search.groups;

import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.RankingLoops;
import org.jspecify.annotations.Nullable;

/**
 * Codes in groups, and what lets a search skip a group. A row has a bound B per group, and no code of the group is
 * nearer than √B − pad. At first B is the squared distance to the group's disc and the pad is 0, which suits a map,
 * whose codes are smooth but move far. Once the group is searched, B records the nearest found; as the codes drift the
 * pad grows by as much, as in Yinyang k-means (Ding and others, 2015), which suits codes that settle.
 */
public final class Groups {
    /** A row's bounds come in multiples of this, which fills the widest vector. */
    private static final int PLACES = 16;

    public final AugmentedCodes points;
    final int[][] members;
    final PackedCodes[] packed;

    /** The discs from when the codes were grouped, which identify the grouping; null for a single group. */
    public final @Nullable BoundingDiscs origin;

    /** How often the codes have moved since. Bounds that were recorded at a later age say nothing of an earlier one. */
    final long age;

    /** In the frame's units. Each is more than the one before by at least the drift. */
    final float[] pads;

    /** The same for each code alone. */
    final float[] travelled;

    /** The bits of a key that belong to its score. */
    final int mask;

    private Groups(
            AugmentedCodes points,
            int[][] members,
            int lanes,
            @Nullable BoundingDiscs origin,
            long age,
            float[] pads,
            float[] travelled) {
        this.points = points;
        this.members = members;
        this.origin = origin;
        this.age = age;
        this.pads = pads;
        this.travelled = travelled;
        packed = new PackedCodes[members.length];
        int largest = 0;
        for (int g = 0; g < packed.length; g++) {
            packed[g] = PackedCodes.of(points, members[g], lanes);
            largest = Math.max(largest, packed[g].slacks().length);
        }
        mask = RankingLoops.mask(largest);
    }

    /** One group, for a search that skips nothing. */
    public static Groups single(AugmentedCodes points, int lanes) {
        return new Groups(points, new int[][] {all(points.all.length)}, lanes, null, 0, new float[1], new float[0]);
    }

    /** Groups the codes anew. About √K groups balance the work on discs with the work within groups. */
    public static Groups of(AugmentedCodes points) {
        int places = PLACES * (int) Math.max(1, Math.round(Math.sqrt(points.all.length) / PLACES));
        int[][] members = Grouping.of(points, places);
        return new Groups(
                points,
                members,
                Arithmetic.RUN,
                new BoundingDiscs(points, members, places),
                0,
                new float[places],
                new float[points.all.length]);
    }

    /** The same groups once their codes have moved. */
    public Groups moved(AugmentedCodes now) {
        float[] grown = pads.clone();
        float[] further = new float[travelled.length];
        for (int g = 0; g < members.length; g++) {
            double most = 0;
            for (int code : members[g]) {
                double[] drift = AugmentedCodes.add(-1, points.all[code], now.all[code].clone());
                double step = Math.sqrt(AugmentedCodes.dot(drift, drift));
                // A stand-in hides how far its code has gone.
                further[code] = Float.isInfinite(now.slacks[code])
                        ? Float.POSITIVE_INFINITY
                        : Math.nextUp((float) (travelled[code] + step));
                most = Math.max(most, step);
            }
            grown[g] = Math.nextUp((float) (pads[g] + most));
        }
        return new Groups(now, members, Arithmetic.RUN, origin, age + 1, grown, further);
    }

    public static int[] all(int count) {
        int[] all = new int[count];
        for (int i = 0; i < count; i++) {
            all[i] = i;
        }
        return all;
    }
}
