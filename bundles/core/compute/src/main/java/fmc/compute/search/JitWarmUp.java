package fmc.compute.search;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.CodeSums;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Gets the vector loops compiled while large data loads, by searching a few made-up rows. Linking and compiling them
 * goes one step after another, so a pass that did it would leave its other threads waiting.
 */
public final class JitWarmUp implements Runnable {
    private static final int ROWS = 32;
    private static final int ROUNDS = 100;

    /** Rows this narrow most often go in tiles. */
    private static final int NARROW = 16;

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private final int width;

    private JitWarmUp(int width) {
        this.width = width;
    }

    /**
     * Starts the process's one rehearsal, for many rows like these. Only binary files give float32, and only they leave
     * a core free; parsing text keeps all of them busy.
     */
    public static void expect(Block like) {
        if (like.floats() != null
                && !STARTED.getAndSet(true)
                && Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(new JitWarmUp(like.width()), "fmc-rehearsal");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Every loop must go round more than once now and then, or it is compiled as if it never did. */
    @Override
    public void run() {
        Arithmetic arithmetic = Simd.best();
        Block narrow = rows(NARROW);
        Groups tiles = Groups.single(points(8, narrow), Arithmetic.BATCH);
        CodeSums sums = new CodeSums(tiles.points.targets, arithmetic);
        for (int round = 0; round < ROUNDS && !Simd.isAsked(); round++) {
            sums.add(
                    narrow,
                    width <= NARROW ? new TileRanking(tiles, arithmetic, narrow, false).winners : new int[ROWS]);
        }
        if (width > NARROW) {
            searchGroups(arithmetic);
        }
    }

    private void searchGroups(Arithmetic arithmetic) {
        Block wide = rows(Arithmetic.SEGMENT + 1);
        Groups runs = Groups.single(points(2 * Arithmetic.RUN, wide), Arithmetic.RUN);
        Block solid = rows(3);
        Groups groups = Groups.of(points(600, solid));
        for (int round = 0; round < ROUNDS && !Simd.isAsked(); round++) {
            boolean seldom = round < 4 && round % 2 == 1;
            new GroupRanking(seldom ? runs : groups, arithmetic, seldom ? wide : solid, false, false);
        }
    }

    private static Block rows(int columns) {
        return Block.of(0, ROWS, 1, new float[ROWS])
                .withValues(columns, noise(ROWS, columns).values());
    }

    private static Points points(int count, Block rows) {
        return new Points(new BiasedCodebook(noise(count, rows.width())), Frame.of(rows));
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
