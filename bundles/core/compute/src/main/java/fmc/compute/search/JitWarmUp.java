package fmc.compute.search;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.groups.GroupRanking;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.groups.TileRanking;
import fmc.compute.search.scores.Candidates;
import fmc.compute.search.scores.CentredCodes;
import fmc.compute.search.scores.CodebookAxes;
import fmc.compute.search.scores.ScoreRanking;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Gets the vector loops compiled while large data loads, by searching a few made-up rows. Linking and compiling them
 * goes one step after another, so a pass that did it would leave its other threads waiting.
 */
public final class JitWarmUp implements Runnable {
    private static final int ROWS = 32;
    private static final int ROUNDS = 30;

    /** Rows this narrow most often go in tiles. */
    private static final int NARROW = 16;

    /** Compiled code belongs to the process, so once is enough. */
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private final int width;

    private JitWarmUp(int width) {
        this.width = width;
    }

    /**
     * Starts the warm-up, for many rows like these. Only binary files give float32, and only they leave a core free;
     * parsing text keeps all of them busy.
     */
    public static void expect(Block like) {
        if (like.floats() != null
                && !STARTED.getAndSet(true)
                && Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(new JitWarmUp(like.width()), "fmc-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Every loop must go round more than once now and then, or it is compiled as if it never did. */
    @Override
    public void run() {
        Arithmetic arithmetic = Simd.best();
        if (width <= NARROW) {
            searchTiles(arithmetic);
        } else if (width < SearchPlanner.WIDE) {
            searchGroups(arithmetic);
        } else {
            searchScores(arithmetic);
        }
        Block rows = rows(NARROW + 1);
        double[] sums = new double[rows.width()];
        for (int round = 0; round < ROUNDS && width >= NARROW / 2; round++) {
            arithmetic.addRounded(rows, Groups.all(ROWS), 0, 4, new int[ROWS], 1, new double[sums.length], sums);
        }
    }

    private static void searchTiles(Arithmetic arithmetic) {
        Block narrow = rows(NARROW);
        Groups tiles = Groups.single(points(8, narrow), Arithmetic.BATCH);
        for (int round = 0; round < 3 * ROUNDS; round++) {
            new TileRanking(tiles, arithmetic, narrow, false).found();
        }
    }

    private static void searchGroups(Arithmetic arithmetic) {
        Block solid = rows(3);
        Groups groups = Groups.of(points(600, solid));
        for (int round = 0; round < ROUNDS; round++) {
            new GroupRanking(groups, arithmetic, solid, false, null).found();
        }
    }

    private static void searchScores(Arithmetic arithmetic) {
        Block wide = rows(Arithmetic.SEGMENT + 1);
        BiasedCodebook codebook = new BiasedCodebook(noise(2 * Arithmetic.RUN + 1, wide.width()));
        CentredCodes codes = new CentredCodes(codebook, Float32Frame.of(wide), 1, arithmetic.lanes());
        CodebookAxes axes = new CodebookAxes(codes, Arithmetic.RUN, arithmetic);
        CentredCodes.Runs runs = axes.runs(Arithmetic.RUN);
        for (int round = 0; round < ROUNDS; round++) {
            new ScoreRanking(codes, runs, axes, arithmetic, new Candidates(codes, arithmetic, wide, false)).all();
        }
    }

    private static Block rows(int columns) {
        return Block.of(0, ROWS, 1, new float[ROWS])
                .withValues(columns, noise(ROWS, columns).values());
    }

    private static AugmentedCodes points(int count, Block rows) {
        return new AugmentedCodes(new BiasedCodebook(noise(count, rows.width())), Float32Frame.of(rows));
    }

    private static Matrix noise(int rows, int columns) {
        SplittableRandom random = new SplittableRandom(rows);
        Matrix noise = new Matrix(rows, columns);
        for (int i = 0; i < noise.values().length; i++) {
            noise.values()[i] = random.nextDouble() - 0.5;
        }
        return noise;
    }
}
