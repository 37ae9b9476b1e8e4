package fmc.compute.search;

import fmc.api.Matrix;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.RunningSums;
import java.util.Arrays;

/**
 * A codebook without the codes that can be neither best nor second best, because two lower ones are the same. A start that is
 * drawn from rows with many copies has such codes, and no bound can rule them out.
 *
 * @param originals each remaining code's number in the whole codebook; empty if all remain
 */
record DistinctCodes(BiasedCodebook targets, int[] originals) {
    static DistinctCodes of(BiasedCodebook all) {
        int[] kept = new int[all.size()];
        int[] copies = new int[all.size()];
        // A code is compared only with the last that fell in its slot, so a few copies may remain.
        int[] slots = new int[4 * Integer.highestOneBit(all.size())];
        int count = 0;
        for (int k = 0; k < all.size(); k++) {
            int slot = hash(all, k) & (slots.length - 1);
            int earlier = slots[slot] - 1;
            copies[k] = earlier >= 0 && all.same(earlier, k) ? copies[earlier] + 1 : 0;
            slots[slot] = k + 1;
            if (copies[k] < 2) {
                kept[count++] = k;
            }
        }
        int[] originals = Arrays.copyOf(kept, count);
        return count == all.size()
                ? new DistinctCodes(all, new int[0])
                : new DistinctCodes(all.select(originals), originals);
    }

    private static int hash(BiasedCodebook all, int code) {
        double[] means = all.means().values();
        int at = code * all.width();
        double mix = means[at] + 0.618 * means[at + all.width() / 2] + 0.271 * means[at + all.width() * 2 / 3];
        return (int) ((Double.doubleToRawLongBits(mix) * 0x9E3779B97F4A7C15L) >>> 36);
    }

    /** Sums by their codes' numbers in the whole codebook, which has this size. */
    RunningSums.Totals original(RunningSums.Totals totals, int size) {
        if (originals.length == 0) {
            return totals;
        }
        RunningSums.Totals all = new RunningSums.Totals(new Matrix(size, targets.width()), new double[size]);
        for (int k = 0; k < originals.length; k++) {
            all.sums().setRow(originals[k], totals.sums().row(k));
            all.masses()[originals[k]] = totals.masses()[k];
        }
        return all;
    }

    /** Winners by their numbers in the whole codebook. */
    int[] original(int[] winners) {
        return originals.length == 0
                ? winners
                : Arrays.stream(winners)
                        .map(code -> code < 0 ? code : originals[code])
                        .toArray();
    }
}
