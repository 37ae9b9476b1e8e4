package fmc.conformance;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

final class DataChecks {
    private static final int ROWS = Block.ROWS + 50;

    private DataChecks() {}

    static void ofSource(Checks checks, Source source) {
        Sheet sheet = source.open(Samples.SEED);
        List<String> names = sheet.names();
        checks.that(
                "the columns have distinct names",
                () -> Expect.that(Set.copyOf(names).size() == names.size(), "they are " + names));
        int[] numbers =
                IntStream.range(0, names.size()).filter(c -> !sheet.isText(c)).toArray();
        checks.that("the rows come in full blocks, with nothing infinite", () -> {
            long first = 0;
            for (Block block : read(source, numbers)) {
                Expect.that(
                        first % Block.ROWS == 0 && block.rows() <= Block.ROWS,
                        "only the last block may have fewer than Block.ROWS rows, and none more");
                Expect.close("a block's first row", (double) block.first(), (double) first, 0);
                Expect.close("a block's width", block.width(), numbers.length, 0);
                Expect.that(
                        Arrays.stream(Samples.values(List.of(block))).noneMatch(Double::isInfinite),
                        "a value is infinite");
                first += block.rows();
            }
            Expect.that(first > 0, "there are no rows");
        });
        checks.that("a column is the same whichever others are read", () -> {
            int last = numbers.length - 1;
            List<Block> ofAll = read(source, numbers).stream()
                    .map(block -> block.select(new int[] {last}))
                    .toList();
            Expect.that(
                    Arrays.equals(Samples.values(ofAll), Samples.values(read(source, numbers[last]))),
                    "column " + numbers[last] + " differs");
        });
        checks.repeatable("rows", () -> Arrays.hashCode(Samples.values(read(source, numbers))));
    }

    private static List<Block> read(Source source, int... numbers) {
        return source.open(Samples.SEED).read(numbers.clone(), new int[0], -1, new Samples.Serial());
    }

    static void ofTransform(Checks checks, Transform transform) {
        Function<Dataset, Transform.Mapping> fit = data -> transform.mapping(data.columns(), transform.fit(data));
        Samples.steadyOnData(
                checks, "transformed rows", ROWS, data -> Samples.values(data.map(fit.apply(data)::apply)));
        Transform.Mapping mapping = fit.apply(Samples.data(ROWS));
        Block block = Samples.data(ROWS).blocks().get(1);
        Block mapped = mapping.apply(Samples.data(ROWS).blocks().get(1));
        checks.that("a block keeps its rows and weights, and has the columns named", () -> {
            Expect.that(mapped.first() == block.first() && mapped.rows() == block.rows(), "its rows changed");
            Expect.that(Arrays.equals(mapped.weights(), block.weights()), "its weights changed; use Block.withValues");
            Expect.close("its width", mapped.width(), mapping.columns().size(), 0);
        });
        checks.that("a row alone is transformed as it is among others", () -> {
            double[] alone =
                    mapping.apply(Block.of(0, 1, block.width(), block.row(7))).row(0);
            IntStream.range(0, alone.length)
                    .forEach(c -> Expect.close("column " + c, alone[c], mapped.get(7, c), Expect.ROUNDING));
        });
        checks.that("missing values stay missing", () -> {
            double[] empty = new double[block.width()];
            Arrays.fill(empty, Double.NaN);
            double[] result = mapping.apply(Block.of(0, 1, empty.length, empty)).row(0);
            Expect.that(
                    Arrays.stream(result).allMatch(Double::isNaN), "an empty row became " + Arrays.toString(result));
        });
        mapping.inverse()
                .ifPresent(inverse -> checks.that("the inverse leads to a row with the same image", () -> {
                    double[] again = mapping.apply(Block.of(0, 1, block.width(), inverse.apply(mapped.row(7))))
                            .row(0);
                    IntStream.range(0, again.length)
                            .forEach(c -> Expect.close("column " + c, again[c], mapped.get(7, c), 1e-7));
                }));
    }
}
