package fmc.compute;

import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;

/**
 * The biased winner search: argmin ‖x − m_k‖² + v_k, the lowest code on a tie. Float32 scores are lower bounds with a
 * known slack; where the slack leaves a doubt, float64 settles it, so the winner is that of a float64 search.
 */
public final class Search {
    private static final int TILE = Arithmetic.TILE;
    private static final int GROUP = Arithmetic.GROUP;
    private static final int CHUNK = Arithmetic.CHUNK;

    /** Covers what underflows in float32. */
    private static final double TINY = 1e-30;

    private final Object identity = new Object();
    private final Targets targets;
    private final Frame frame;
    private final Arithmetic arithmetic;
    private final float[] groups;

    /** Each code's part of the gap between a score and the most that its cost can be. */
    private final double[] slacks;

    /** The sample is any one block of the rows, the same from epoch to epoch. */
    public Search(Targets targets, Block sample, Arithmetic arithmetic) {
        this.targets = targets;
        this.frame = Frame.of(sample);
        this.arithmetic = arithmetic;
        int padded = (targets.size() + GROUP - 1) / GROUP * GROUP;
        groups = new float[padded * (targets.width() + 1)];
        slacks = new double[padded];
        for (int k = 0; k < padded; k++) {
            pack(k);
        }
    }

    private void pack(int code) {
        int width = targets.width();
        int at = code / GROUP * (width + 1) * GROUP + code % GROUP;
        double length = code < targets.size() ? targets.bias(code) * frame.scale * frame.scale : Double.NaN;
        for (int c = 0; c < width && code < targets.size(); c++) {
            double m = (targets.means().get(code, c) - frame.centre[c]) * frame.scale;
            groups[at + c * GROUP] = (float) (-2 * m);
            length += m * m;
        }
        slacks[code] = 2 * frame.rounding * length + TINY;
        if (!(length < 100 * Frame.TOO_FAR)) {
            // Padding, or a code so far out that this is a lower bound for any row that is ranked.
            for (int c = 0; c < width; c++) {
                groups[at + c * GROUP] = 0;
            }
            length = 50 * Frame.TOO_FAR;
            slacks[code] = Double.POSITIVE_INFINITY;
        }
        groups[at + width * GROUP] = (float) (length * (1 - frame.rounding));
    }

    /** Each row's cheapest code; −1 for a row with nothing in it. */
    public int[] winners(Block block) {
        return found(block, false).first();
    }

    /** Each row's cheapest code, then each row's next cheapest; −1 where there is none. */
    public int[][] twoBest(Block block) {
        Found found = found(block, true);
        return new int[][] {found.first(), found.second()};
    }

    private record Found(Object search, boolean both, int[] first, int[] second) {}

    /** A block remembers its last answer, since metrics ask for it several times. */
    private Found found(Block block, boolean both) {
        Found[] last = block.cached(Found.class, Found[].class, () -> new Found[1]);
        Found found = last[0];
        if (found == null || found.search() != identity || (both && !found.both())) {
            Ranking ranking = new Ranking(block, both);
            found = new Found(identity, both, ranking.first, ranking.second);
            last[0] = found;
        }
        return found;
    }

    /** One block's three least keys per row, and the codes of the first two. */
    private final class Ranking {
        final Block block;
        final Tiles tiles;
        final int[] first;
        final int[] second;
        final int[] keys;
        final double[] row;
        double[] costs = new double[0];

        Ranking(Block block, boolean both) {
            if (block.width() != targets.width() || block.width() != frame.centre.length) {
                throw new IllegalArgumentException("rows of " + block.width() + " against a " + targets.means());
            }
            this.block = block;
            tiles = Tiles.of(block, frame);
            first = new int[block.rows()];
            second = new int[block.rows()];
            keys = new int[3 * TILE * tiles.count()];
            row = new double[block.width()];
            rank();
            for (int r = 0; r < first.length; r++) {
                settle(r, both);
            }
        }

        private void rank() {
            int groupCount = slacks.length / GROUP;
            int[] chunk = groupCount * GROUP > CHUNK ? new int[keys.length] : keys;
            for (int from = 0; from < groupCount; from += CHUNK / GROUP) {
                int count = Math.min(CHUNK / GROUP, groupCount - from);
                arithmetic.rank(
                        tiles.values(), tiles.count(), block.width(), groups, from, count, from == 0 ? keys : chunk);
                for (int r = 0; r < first.length; r++) {
                    int at = place(r);
                    if (from == 0) {
                        first[r] = keys[at] & (CHUNK - 1);
                        second[r] = keys[at + TILE] & (CHUNK - 1);
                    } else {
                        for (int i = 0; i < 3 && chunk[at + i * TILE] < keys[at + 2 * TILE]; i++) {
                            insert(r, at, chunk[at + i * TILE], from * GROUP);
                        }
                    }
                }
            }
        }

        private static int place(int r) {
            return 3 * (r & -TILE) + (r & (TILE - 1));
        }

        private void insert(int r, int at, int key, int base) {
            keys[at + 2 * TILE] = Math.max(key, keys[at + TILE]);
            if (key < keys[at]) {
                keys[at + TILE] = keys[at];
                second[r] = first[r];
                keys[at] = key;
                first[r] = base + (key & (CHUNK - 1));
            } else if (key < keys[at + TILE]) {
                keys[at + TILE] = key;
                second[r] = base + (key & (CHUNK - 1));
            }
        }

        /** Every comparison with a NaN length is false, which sends that row to the float64 scan. */
        private void settle(int r, boolean both) {
            int at = place(r);
            double slack = 2 * frame.rounding * tiles.lengths()[r];
            double firstAtMost = atMost(keys[at], first[r]) + slack;
            boolean ordered = atLeast(keys[at + TILE]) > firstAtMost;
            if (ordered && !both) {
                return;
            }
            double secondAtMost = atMost(keys[at + TILE], second[r]) + slack;
            if (!(atLeast(keys[at + 2 * TILE]) > (both ? Math.max(firstAtMost, secondAtMost) : firstAtMost))
                    || second[r] >= targets.size()) {
                scan(r, both);
            } else if (!ordered) {
                block.row(r, row);
                int low = Math.min(first[r], second[r]);
                int high = Math.max(first[r], second[r]);
                first[r] = targets.cost(row, high) < targets.cost(row, low) ? high : low;
                second[r] = low + high - first[r];
            }
        }

        private static double atLeast(int key) {
            return Float.intBitsToFloat(Math.max(0, key & -CHUNK));
        }

        private double atMost(int key, int code) {
            return atLeast(key) * (1 + 0x1p-14) + slacks[code];
        }

        private void scan(int r, boolean both) {
            first[r] = -1;
            second[r] = -1;
            if (Targets.observed(block.row(r, row)) == 0) {
                return;
            }
            if (costs.length == 0) {
                costs = new double[targets.size()];
            }
            targets.costs(row, costs, arithmetic);
            first[r] = WinnerTakeAll.winner(costs);
            if (both && costs.length > 1) {
                costs[first[r]] = Double.POSITIVE_INFINITY;
                second[r] = WinnerTakeAll.winner(costs);
            }
        }
    }
}
