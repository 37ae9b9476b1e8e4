package fmc.compute.search.groups;

import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.WeightsAndGaps;

/** One block's search with the rows in the lanes. For few, narrow codes, trying them all this way beats any skipping. */
public final class TileRanking extends KeyRanking {
    private static final int TILE = Arithmetic.RUN;

    private final Float32Frame frame;
    private final float[] slacks;
    private final float[] tile;
    private final int[] keys = new int[3 * TILE];

    /** A tile is made where it is used. Keeping them would double the rows' memory, and the traffic to it. */
    public TileRanking(Groups groups, Arithmetic arithmetic, Winners found) {
        super(groups, arithmetic, found);
        frame = groups.points.frame;
        slacks = groups.packed[0].slacks();
        tile = new float[(block.width() + 1) * TILE];
        float[] own = frame.identity ? block.floats() : null;
        float[] lengths = own != null ? WeightsAndGaps.lengths(block) : tile;
        for (int from = 0; from < rows; from += TILE) {
            int count = Math.min(TILE, rows - from);
            if (own != null) {
                turn(own, lengths, from, count);
            } else {
                copy(from, count);
            }
            arithmetic.rankTile(tile, 0, TILE, block.width(), groups.packed[0].runs(), slacks.length, keys);
            for (int doubts = settle(from, count); doubts != 0; doubts &= doubts - 1) {
                settleDoubt(from, Integer.numberOfTrailingZeros(doubts));
            }
        }
    }

    private void turn(float[] values, float[] lengths, int from, int count) {
        int width = block.width();
        float[] to = tile;
        int last = (from + count - 1) * width;
        // Four rows at a time, which shares the loop's upkeep; past the end, the last row again.
        for (int i = 0; i < count; i += 4) {
            int row0 = (from + i) * width;
            int row1 = Math.min(row0 + width, last);
            int row2 = Math.min(row1 + width, last);
            int row3 = Math.min(row2 + width, last);
            for (int c = 0; c < width; c++) {
                to[c * TILE + i] = values[row0 + c];
                to[c * TILE + i + 1] = values[row1 + c];
                to[c * TILE + i + 2] = values[row2 + c];
                to[c * TILE + i + 3] = values[row3 + c];
            }
        }
        for (int i = 0; i < count; i++) {
            to[width * TILE + i] = frame.offset(lengths[from + i]);
        }
    }

    private void copy(int from, int count) {
        for (int i = 0; i < count; i++) {
            tile[tile.length - TILE + i] = frame.offset(frame.copy(block, from + i, tile, i, TILE));
        }
    }

    /** Returns a bit for each row that is left in doubt. */
    private int settle(int from, int count) {
        int doubts = 0;
        for (int i = 0; i < count; i++) {
            winners[from + i] = keys[i] & ~mask;
            doubts |= atLeast(keys[TILE + i]) > atMost(keys[i], slacks, offset(i)) ? 0 : 1 << i;
        }
        return both ? doubts | settleSeconds(from, count) : doubts;
    }

    private int settleSeconds(int from, int count) {
        int doubts = 0;
        for (int i = 0; i < count; i++) {
            runnersUp[from + i] = keys[TILE + i] & ~mask;
            doubts |= atLeast(keys[2 * TILE + i]) > atMost(keys[TILE + i], slacks, offset(i)) ? 0 : 1 << i;
        }
        return doubts;
    }

    private float offset(int i) {
        return tile[tile.length - TILE + i];
    }

    private void settleDoubt(int from, int i) {
        int first = keys[i];
        int second = keys[TILE + i];
        if (atLeast(keys[2 * TILE + i])
                > Math.max(atMost(first, slacks, offset(i)), atMost(second, slacks, offset(i)))) {
            found.among(from + i, new int[] {first & ~mask, second & ~mask}, 2);
        } else {
            found.amongAll(from + i);
        }
    }
}
