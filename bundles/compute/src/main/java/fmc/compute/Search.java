package fmc.compute;

import fmc.api.data.Block;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The biased winner search: argmin ‖x − m_k‖² + v_k, the lowest code on a tie. It skips groups of codes that provably
 * lose, ranks the rest by float32 lower bounds, and lets float64 settle any doubt, so the winner is that of a float64
 * search.
 */
public final class Search {
    /** Rows may keep this many bounds, however narrow they are. */
    private static final double FREE_BOUNDS = 1 << 25;

    /** Wider rows are not copied into tiles, which would gain little. */
    private static final int MOST_TILED = 48;

    final Targets targets;
    final Frame frame;
    final Arithmetic arithmetic;
    final Groups groups;
    final Packed[] packed;
    final boolean keepsBounds;

    /** The bits of a key that belong to its score. */
    final int mask;

    private final boolean tiled;
    private final Object identity = new Object();
    private final AtomicReferenceArray<Targets> exact;

    /**
     * @param sample any one block of the rows, the same from epoch to epoch
     * @param rows how many there are in all
     */
    public Search(Targets targets, Block sample, long rows, Arithmetic arithmetic) {
        this.targets = targets;
        this.arithmetic = arithmetic;
        frame = Frame.of(sample);
        Points points = new Points(targets);
        Groups[] last = sample.cached(Groups.class, Groups[].class, () -> new Groups[1]);
        int count;
        synchronized (last) {
            Groups before = last[0] != null && last[0].points().targets.size() == targets.size() ? last[0] : null;
            groups = Groups.mayPay(targets, rows)
                    ? Groups.choose(points, before, frame, sample, arithmetic)
                    : Groups.single(points);
            count = groups.members().length;
            keepsBounds = count > 1 && (count <= targets.width() / 2 || (double) rows * count <= FREE_BOUNDS);
            last[0] = keepsBounds ? groups : null;
        }
        tiled = count == 1 && targets.size() <= Arithmetic.TILE_CODES && targets.width() <= MOST_TILED;
        packed = new Packed[count];
        for (int g = 0; g < count; g++) {
            packed[g] = Packed.of(
                    targets, groups.members()[g], points.floor, frame, tiled ? Arithmetic.BATCH : Arithmetic.RUN);
        }
        mask = tiled
                ? -Arithmetic.TILE_CODES
                : -Integer.highestOneBit(2 * Math.max(count, packed[0].slacks().length) - 1);
        exact = new AtomicReferenceArray<>(count);
    }

    /** One group's codes, for float64. */
    Targets exact(int group) {
        Targets own = exact.get(group);
        if (own == null) {
            own = packed.length == 1 ? targets : targets.select(groups.members()[group]);
            exact.set(group, own);
        }
        return own;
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

    private record Found(Object search, int[] first, int[] second) {}

    /** A block remembers its last answer, with a bias and without, since metrics ask for each several times. */
    private Found found(Block block, boolean both) {
        if (block.width() != targets.width() || block.width() != frame.centre.length) {
            throw new IllegalArgumentException("rows of " + block.width() + " against a " + targets.means());
        }
        Found[] last = block.cached(Found.class, Found[].class, () -> new Found[2]);
        int slot = targets.isBiased() ? 1 : 0;
        synchronized (last) {
            Found found = last[slot];
            if (found == null || found.search() != identity || (both && found.second().length == 0)) {
                Ranking ranking = tiled ? new TileRanking(this, block, both) : new GroupRanking(this, block, both);
                found = new Found(identity, ranking.winners, ranking.runnersUp);
                last[slot] = found;
            }
            return found;
        }
    }
}
