package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.Axis;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.SquaredError;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The trial inputs. Each call makes them anew, so a stage that spoils its input spoils no other check. */
final class TrialInputs {
    static final long SEED = 1;
    static final int WIDTH = 3;
    static final List<String> COLUMNS = List.of("x0", "x1", "x2");

    private TrialInputs() {}

    static Matrix uniform(int rows, int width, double from, double to) {
        return new Matrix(
                rows,
                width,
                new SplittableRandom(SEED + rows)
                        .doubles((long) rows * width, from, to)
                        .toArray());
    }

    static double dot(double[] a, double[] b) {
        Expect.close("a vector's length", b.length, a.length, 0);
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    /** Weighted rows of positive values, which every usual domain holds. */
    static Dataset data(int rows) {
        return data(rows, WIDTH);
    }

    static Dataset data(int rows, int width) {
        List<Block> blocks = Block.split(
                uniform(rows, width, 0.1, 4), uniform(rows, 1, 0.5, 2).values());
        return new Dataset(COLUMNS.subList(0, width), blocks, Runner.serial());
    }

    /** Copies of all the values in some blocks. */
    static double[] values(List<Block> blocks) {
        return blocks.stream()
                .flatMap(block -> IntStream.range(0, block.rows()).mapToObj(block::row))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** The very arrays that hold a trial data set. */
    static double[][] arrays(Dataset data) {
        return data.blocks().stream()
                .flatMap(block -> Stream.of(block.doubles(), block.weights()))
                .toArray(double[][]::new);
    }

    /** Results of a call on fresh trial data, checked for all that every stage promises. */
    static void repeatableOnData(
            Checks checks, String what, Supplier<Dataset> fresh, Function<Dataset, double[]> call) {
        checks.finiteAndRepeatable(what, () -> call.apply(fresh.get()));
        Dataset data = fresh.get();
        checks.that(
                "the rows are untouched",
                () -> Expect.untouched(() -> Objects.requireNonNull(call.apply(data)), arrays(data)));
    }

    static Lattice grid() {
        return new Box(List.of(new Axis("row", 4, 1, false), new Axis("column", 4, 1, false)), false);
    }

    static List<Lattice> maps() {
        return List.of(
                grid(),
                new Box(List.of(new Axis("row", 4, 0.75, true), new Axis("column", 5, 1, false)), true),
                new Box(List.of(new Axis("position", 7, 1, true)), false));
    }

    /** Maps, and a line of each small size for a stage whose parameters fix the size. */
    static List<Lattice> lattices() {
        Stream<Lattice> lines = IntStream.rangeClosed(1, 32)
                .mapToObj(size -> new Box(List.of(new Axis("position", size, 1, false)), false));
        return Stream.concat(maps().stream(), lines).toList();
    }

    record Box(List<Axis> axes, boolean staggered) implements RegularLattice {}

    record Squared() implements SquaredError {}
}
