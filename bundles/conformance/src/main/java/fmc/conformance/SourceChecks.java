package fmc.conformance;

import fmc.api.data.Block;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

final class SourceChecks {
    private SourceChecks() {}

    static void of(Checks checks, Source source) {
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
}
