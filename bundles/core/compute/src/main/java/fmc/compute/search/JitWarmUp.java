package fmc.compute.search;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Gets the vector loops compiled while large data loads, by searching a few of its rows among some others. Linking and compiling
 * go one step after another, so a pass that did them would leave its other threads waiting. The planner picks the loops, so they
 * are the ones that rows of this kind need.
 */
public final class JitWarmUp implements Runnable {
    private static final int CODES = 256;
    private static final int ROUNDS = 30;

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
        if (like.floats() != null
                && like.rows() == Block.ROWS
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
        Matrix codes = new Matrix(CODES, block.width());
        for (int k = 0; k < CODES; k++) {
            codes.setRow(k, block.row(k * (Block.ROWS / CODES) + 1));
        }
        BiasedCodebook targets = new BiasedCodebook(codes);
        Block rows = ProbeRows.of(block);
        SearchMethod method = new SearchPlanner(rows, 1 << 20, false, bytes -> false).plan(targets, arithmetic);
        int[] first = new int[2];
        double[] sums = new double[block.width()];
        for (int round = 0; round < ROUNDS; round++) {
            method.search(List.of(new Winners(rows, targets, arithmetic, false)));
            arithmetic.addRounded(rows, first, 0, first.length, first, 1, new double[sums.length], sums);
        }
    }
}
