package fmc.compute.search;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.search.boxes.BoxPlanner;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Gets the search compiled while large data loads, by searching a few of its rows among some others. Linking and compiling go one
 * step after another, so a pass that did them would leave its other threads waiting. The planner picks the methods, so they are
 * the ones that rows of this kind need.
 */
public final class JitWarmUp implements Runnable {
    private static final int CODES = 256;
    private static final int ROUNDS = 30;

    /** Rows this narrow most often have few codes, and go in tiles. */
    private static final int NARROW = 16;

    private static final int MOST_COLUMNS = 1024;

    /** Compiled code belongs to the process, so once is enough. */
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private final Block block;

    private JitWarmUp(Block block) {
        this.block = block;
    }

    /**
     * Starts the warm-up, for many rows like these. Only binary files give float32, and only they leave a core free;
     * parsing text keeps all of them busy.
     */
    public static void expect(Block like) {
        if (like.sparse() == null
                && like.floats() != null
                && like.rows() == Block.ROWS
                && like.width() > 0
                && !STARTED.getAndSet(true)
                && Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(new JitWarmUp(like), "fmc-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void run() {
        Arithmetic arithmetic = Simd.best();
        Block all = block.width() <= MOST_COLUMNS ? block : block.select(Groups.all(MOST_COLUMNS));
        BiasedCodebook targets =
                someRows(all, all.width() > BoxPlanner.NARROW && all.width() <= NARROW ? CODES / 4 : CODES);
        Block probe = ProbeRows.of(all);
        SearchMethod method = new SearchPlanner(probe, 1 << 21, true, bytes -> true).plan(targets, arithmetic);
        List<Block> blocks = method.blocksAtOnce(false) > 1 ? Collections.nCopies(4, all) : List.of(probe);
        int[] first = new int[2];
        double[] sums = new double[all.width()];
        for (int round = 0; round < ROUNDS; round++) {
            List<Winners> found = new ArrayList<>();
            for (Block rows : blocks) {
                found.add(new Winners(rows, targets, arithmetic, false));
            }
            method.search(found);
            arithmetic.addRounded(probe, first, 0, first.length, first, 1, new double[sums.length], sums);
        }
    }

    /** Codes from rows that are not the probe's, with zeros in their gaps. */
    private static BiasedCodebook someRows(Block rows, int count) {
        Matrix codes = new Matrix(count, rows.width());
        for (int k = 0; k < count; k++) {
            double[] row = rows.row(k * (Block.ROWS / count) + 1);
            codes.setRow(
                    k,
                    WeightsAndGaps.of(rows).gaps()
                            ? Arrays.stream(row)
                                    .map(x -> Double.isNaN(x) ? 0 : x)
                                    .toArray()
                            : row);
        }
        return new BiasedCodebook(codes);
    }
}
