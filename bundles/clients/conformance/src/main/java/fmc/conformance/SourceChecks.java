package fmc.conformance;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

final class SourceChecks {
    private SourceChecks() {}

    static void of(Checks checks, Source source) {
        Sheet sheet = source.open(TrialInputs.SEED);
        List<String> names = sheet.names();
        checks.that(
                "the columns have distinct names",
                () -> Expect.that(Set.copyOf(names).size() == names.size(), "they are " + names));
        int[] numbers =
                IntStream.range(0, names.size()).filter(c -> !sheet.isText(c)).toArray();
        checks.that("the rows have the columns asked for, with nothing infinite", () -> {
            long first = 0;
            for (Block block : read(source, numbers)) {
                Expect.close("a block's width", block.width(), numbers.length, 0);
                Expect.that(
                        Arrays.stream(TrialInputs.values(List.of(block))).noneMatch(Double::isInfinite),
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
                    Arrays.equals(TrialInputs.values(ofAll), TrialInputs.values(read(source, numbers[last]))),
                    "column " + numbers[last] + " differs");
        });
        checks.that("the pieces of a split hold the same rows", () -> {
            Feed pieces = Feed.joined(feed(source, numbers).split(1 << 10));
            Expect.that(
                    Arrays.equals(TrialInputs.values(read(pieces)), TrialInputs.values(read(source, numbers))),
                    "they differ");
        });
        checks.repeatable("rows", () -> Arrays.hashCode(TrialInputs.values(read(source, numbers))));
    }

    private static Feed feed(Source source, int... numbers) {
        return source.open(TrialInputs.SEED).feed(numbers.clone(), new int[0], -1);
    }

    private static List<Block> read(Source source, int... numbers) {
        return read(feed(source, numbers));
    }

    private static List<Block> read(Feed feed) {
        List<Block> blocks = new ArrayList<>();
        feed.readBlocks(0, Runner.serial(), blocks::add);
        return blocks;
    }
}
