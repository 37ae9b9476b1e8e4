package fmc.ingest.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Cleaning.Totals;
import fmc.formats.sheet.ColumnNames;
import fmc.local.LocalRunner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowChecksTest {
    private static final LocalRunner THREADS = new LocalRunner(2);
    private final Random random = new Random(1);

    private static List<double[]> table(int rows, int width, DoubleSupplier value) {
        return new ArrayList<>(
                Stream.generate(() -> DoubleStream.generate(value).limit(width).toArray())
                        .limit(rows)
                        .toList());
    }

    private List<double[]> measurements(int rows) {
        return table(rows, 2, () -> Math.round(random.nextDouble(2000, 7000)) / 100.0);
    }

    private static double[] sum(List<double[]> rows, double divisor) {
        return IntStream.range(0, rows.get(0).length)
                .mapToDouble(c -> Math.round(
                                1000 * rows.stream().mapToDouble(row -> row[c]).sum() / divisor)
                        / 1000.0)
                .toArray();
    }

    private static Dataset dataset(List<double[]> rows) {
        int width = rows.get(0).length;
        Matrix matrix = new Matrix(
                rows.size(),
                width,
                rows.stream().flatMapToDouble(Arrays::stream).toArray());
        return new Dataset(ColumnNames.positional(width), Block.split(matrix, null), THREADS);
    }

    private static List<double[]> checked(List<double[]> rows, Totals rule) {
        return TotalsCheck.apply(dataset(rows), rule, "t.csv", null, note -> {}).blocks().stream()
                .flatMap(block -> IntStream.range(0, block.rows()).mapToObj(block::row))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"30, 0", "30, 11", "30, 30", "4, 4", "9000, 0", "9000, 5000", "9000, 9000"})
    void aTotalShowsInItsNumbersWhereverItStands(int count, int at) {
        List<double[]> clean = measurements(count);
        List<double[]> rows = new ArrayList<>(clean);
        rows.add(at, sum(clean, 1));
        assertThatThrownBy(() -> checked(rows, Totals.REFUSE))
                .hasMessageContainingAll("t.csv, row " + (at + 1) + " ", "\"totals\"");
        assertThat(checked(rows, Totals.DROP)).containsExactlyElementsOf(clean);
        assertThat(checked(rows, Totals.KEEP)).hasSize(count + 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void subtotalsAboveOrBelowTheirGroupsGoWithTheGrandTotal(boolean above) {
        List<double[]> clean = measurements(30);
        List<double[]> rows = new ArrayList<>();
        for (int from = 0; from < 30; from += 5) {
            rows.addAll(clean.subList(from, from + 5));
            rows.add(rows.size() - (above ? 5 : 0), sum(clean.subList(from, from + 5), 1));
        }
        assertThat(checked(rows, Totals.DROP)).containsExactlyElementsOf(clean);
        rows.add(sum(clean, 1));
        assertThat(checked(rows, Totals.DROP)).containsExactlyElementsOf(clean);
    }

    @Test
    void aMeanAndWhatFollowsItAreNoRows() {
        List<double[]> clean = measurements(30);
        List<double[]> rows = new ArrayList<>(clean);
        rows.addAll(List.of(sum(clean, 1), sum(clean, 30), new double[] {14.2, 13.9}));
        assertThat(checked(rows, Totals.DROP)).containsExactlyElementsOf(clean);
    }

    @Test
    void measurementsPassBothChecks() {
        List<DoubleSupplier> kinds = List.of(
                () -> random.nextInt(1, 6),
                () -> random.nextInt(3000),
                () -> Math.round(10 * random.nextGaussian()) / 10.0,
                () -> Math.round(10 / random.nextDouble()),
                () -> random.nextInt(5) > 0 ? 0 : Math.round(1 / random.nextDouble()));
        for (int trial = 0; trial < 500; trial++) {
            List<double[]> rows = table(3 + random.nextInt(60), 1 + random.nextInt(8), kinds.get(trial % kinds.size()));
            assertThat(checked(rows, Totals.REFUSE)).hasSameSizeAs(rows);
            FillValues.refuse(dataset(rows), "t.csv", false);
        }
        List<double[]> doubling = IntStream.range(0, 20)
                .mapToObj(r -> new double[] {1 << r, 3 << r})
                .toList();
        assertThat(checked(doubling, Totals.REFUSE)).hasSize(20);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-9999, -999.25, -99.9, -99, 9999, 99999, -32768, 65535, 1e20, 9.96921e36, -3.4028235e38})
    void aFillValueIsRefusedAndTheSettingThatTheMessageGivesBlanksIt(double fill) {
        List<double[]> rows = measurements(3000);
        rows.get(7)[1] = fill;
        rows.get(2500)[1] = fill;
        assertThatThrownBy(() -> FillValues.refuse(dataset(rows), "t.csv", false))
                .hasMessageContainingAll("t.csv, column \"x1\"", "data.missing")
                .satisfies(refusal -> {
                    double listed = Double.parseDouble(refusal.getMessage().replaceFirst(".*?\\[(.+?)].*", "$1"));
                    Block blanked = FillValues.blanked(dataset(rows).blocks().get(0), new double[] {listed});
                    assertThat(blanked.row(7)).isEqualTo(new double[] {rows.get(7)[0], Double.NaN});
                });
    }

    @Test
    void severalFillValuesAreNamedTogetherAndNinesAmongTheirLikeAreNot() {
        List<double[]> rows = measurements(50);
        rows.addAll(List.of(new double[] {-9999, 30}, new double[] {-999, 30}, new double[] {30, 9999}));
        assertThatThrownBy(() -> FillValues.refuse(dataset(rows), "t.csv", false))
                .hasMessageContaining("[-9999,-999,9999]");
        List<double[]> prices = table(50, 2, () -> random.nextInt(-900, 9000));
        prices.add(new double[] {-999, 9999});
        FillValues.refuse(dataset(prices), "t.csv", false);
    }

    @Test
    void aFillValueThatHasBeenThroughFloat32IsStillFound() {
        Block block = Block.of(0, 1, 3, new float[] {-99.9f, 9.96921e36f, 5});
        assertThat(FillValues.blanked(block, new double[] {-99.9, 9.969209968386869e36})
                        .row(0))
                .isEqualTo(new double[] {Double.NaN, Double.NaN, 5});
    }

    @Test
    void aStructuredColumnAddsUpByDesign() {
        List<IntToDoubleFunction> columns = List.of(
                r -> (r + 1) / 30.0,
                r -> r * Math.PI / 99,
                r -> (r % 3 + 1) / 7.0,
                r -> Math.round(Math.pow((1 + Math.sqrt(5)) / 2, r + 1) / Math.sqrt(5)) / 7.0,
                r -> random.nextInt(1, 6) / (double) random.nextInt(6, 13));
        for (IntToDoubleFunction column : columns) {
            List<double[]> rows = IntStream.range(0, 60)
                    .mapToObj(r -> new double[] {column.applyAsDouble(r), random.nextGaussian()})
                    .toList();
            assertThat(checked(rows, Totals.REFUSE)).hasSize(60);
        }
    }

    @Test
    void theSumsOfSomeRowsAboveThemAllAreDropped() {
        List<double[]> clean = measurements(30);
        List<double[]> rows = new ArrayList<>(List.of(sum(clean.subList(0, 27), 1), sum(clean.subList(0, 19), 1)));
        rows.addAll(clean);
        assertThat(checked(rows, Totals.DROP)).containsExactlyElementsOf(clean);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-9.99, -1})
    void aSmallNegativeThatRepeatsAmongPositivesIsAFillValue(double fill) {
        List<double[]> rows = table(40, 1, () -> random.nextInt(20, 32));
        rows.addAll(List.of(new double[] {fill}, new double[] {fill}));
        assertThatThrownBy(() -> FillValues.refuse(dataset(rows), "t.csv", false))
                .hasMessageContaining("data.missing");
        FillValues.refuse(dataset(table(40, 1, () -> random.nextInt(-1, 8))), "t.csv", false);
    }
}
