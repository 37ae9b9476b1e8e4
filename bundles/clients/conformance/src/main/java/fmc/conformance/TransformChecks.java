package fmc.conformance;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A transform is fitted to two blocks of numbers, with dates and a column of words for each text that it asks for. The
 * columns are cells at different latitudes.
 */
record TransformChecks(Transform transform) {
    private static final int ROW = 7;
    private static final String DATES = "trial dates";

    static void of(Checks checks, Transform transform) {
        TransformChecks on = new TransformChecks(transform);
        TrialInputs.repeatableOnData(
                checks, "transformed rows", on::data, data -> TrialInputs.values(data.map(on.fit(data)::apply)));
        Transform.Mapping mapping = on.fit(on.data());
        Block block = on.data().blocks().get(1);
        Block mapped = mapping.apply(on.data().blocks().get(1));
        checks.that("a block keeps its rows and weights, and has the columns named", () -> {
            Expect.that(mapped.first() == block.first() && mapped.rows() == block.rows(), "its rows changed");
            Expect.that(Arrays.equals(mapped.weights(), block.weights()), "its weights changed; use Block.withValues");
            Expect.close("its width", mapped.width(), mapping.columns().size(), 0);
        });
        checks.that(
                "a row alone is transformed as it is among others",
                () -> same(on.alone(mapping, block.row(ROW), word(ROW)), mapped.row(ROW)));
        checks.that("missing values stay missing", () -> {
            double[] empty = new double[block.width()];
            Arrays.fill(empty, Double.NaN);
            double[] result = on.alone(mapping, empty, "");
            Expect.that(
                    Arrays.stream(result).allMatch(Double::isNaN), "an empty row became " + Arrays.toString(result));
        });
        checks.that("negative values give finite results, or an InputException", on::tryNegatives);
        mapping.inverse()
                .ifPresent(inverse -> checks.that(
                        "the inverse leads to a row with the same image",
                        () -> same(on.alone(mapping, inverse.apply(mapped.row(ROW)), word(ROW)), mapped.row(ROW))));
    }

    private void tryNegatives() {
        Dataset positive = data();
        Dataset mixed = new Dataset(
                positive.columns(),
                positive.map(block -> block.withValues(
                        block.width(),
                        Arrays.stream(TrialInputs.values(List.of(block)))
                                .map(x -> x - 2)
                                .toArray())),
                positive.runner());
        for (Dataset training : List.of(positive, mixed)) {
            try {
                Expect.finite(TrialInputs.values(mixed.map(fit(training)::apply)));
            } catch (InputException refusal) {
                Expect.that(!refusal.problem().isBlank(), "it refused them without saying why");
            }
        }
    }

    private Dataset data() {
        Dataset numbers = TrialInputs.data(Block.ROWS + 50);
        List<Block> blocks = numbers.map(block -> withWords(
                block,
                IntStream.range(0, block.rows()).mapToObj(TransformChecks::word).toArray(String[]::new)));
        return new Dataset(numbers.columns(), blocks, numbers.runner());
    }

    private Transform.Mapping fit(Dataset data) {
        double[] latitudes =
                IntStream.range(0, data.width()).mapToDouble(c -> 10.0 * c).toArray();
        GridField field = new GridField(
                "x",
                Map.of(),
                List.of(new GridField.Dimension("lat", data.width())),
                List.of(new GridField.Coordinate(
                        "lat", Map.of(GridField.UNITS, GridField.DEGREES_NORTH), List.of("lat"), latitudes)),
                data.columns());
        RowLayout layout = new RowLayout(List.of(field), DATES);
        return transform.mapping(
                data.columns(),
                transform.fitWithoutRows(data.columns(), layout).orElseGet(() -> transform.fit(data, layout)));
    }

    private double[] alone(Transform.Mapping mapping, double[] row, String word) {
        return mapping.apply(withWords(Block.of(0, 1, row.length, row), word)).row(0);
    }

    private Block withWords(Block block, String... words) {
        Map<String, String[]> texts = new HashMap<>();
        transform.texts().forEach(name -> texts.put(name, words));
        // Each word goes with a month, and no word with no date.
        texts.put(
                DATES,
                Arrays.stream(words).map(word -> word.replace("word", "2001-1")).toArray(String[]::new));
        return block.withTexts(texts);
    }

    private static String word(int row) {
        return "word" + row % 3;
    }

    private static void same(double[] actual, double[] expected) {
        for (int c = 0; c < expected.length; c++) {
            Expect.close("column " + c, actual[c], expected[c], 1e-7);
        }
    }
}
