package fmc.data.transform;

import static fmc.data.ReadTable.NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Column;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.data.ReadTable;
import fmc.formats.sheet.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TransformsTest {
    private static Dataset data(int width, double... values) {
        return new Dataset(
                ColumnNames.positional(width),
                Block.split(new Matrix(values.length / width, width, values), null),
                ReadTable.THREADS);
    }

    private static Transform.Mapping fit(Transform transform, Dataset data) {
        return transform.mapping(data.columns(), transform.fit(data));
    }

    private static double[] apply(Transform transform, Dataset data) {
        return fit(transform, data).apply(data.blocks().get(0)).doubles();
    }

    private static void assertClose(double[] actual, double... expected) {
        assertThat(actual).containsExactly(expected, within(1e-12));
    }

    @Test
    void standardiseGivesEachColumnOrAllOneScale() {
        Dataset data = data(3, 1, 10, 5, 3, 24, 5);
        assertClose(apply(new Standardise(false, null, false, true), data), -1, -1, 0, 1, 1, 0);
        assertClose(apply(new Standardise(true, null, false, true), data), -0.2, -1.4, 0, 0.2, 1.4, 0);
        assertClose(
                apply(new Standardise(false, null, false, true), data(2, 1e200, 1e-200, -1e200, -1e-200)),
                1,
                1,
                -1,
                -1);
    }

    @Test
    void rangeSpansZeroToOne() {
        Dataset data = data(2, 1, 5, 3, 9, 2, 6);
        assertClose(apply(new Range(false), data), 0, 0, 1, 1, 0.5, 0.25);
        assertClose(apply(new Range(true), data), 0, 0.5, 0.25, 1, 0.125, 0.625);
    }

    @Test
    void aConstantColumnIsNotBlownUp() {
        double[] tenths = new double[3000];
        Arrays.fill(tenths, 0.1);
        for (Transform transform : List.of(
                new Standardise(false, null, false, true),
                new Standardise(true, null, false, true),
                new Range(false),
                new Pca(1, true))) {
            assertClose(
                    fit(transform, data(1, tenths))
                            .apply(Block.of(0, 2, 1, new double[] {0.1, 0.2}))
                            .doubles(),
                    0,
                    0.1);
        }
    }

    @Test
    void fixedFunctionsGiveKnownValues() {
        assertClose(apply(new UnitLength(), data(2, 3, -4, 0, 0, 3e200, 4e200)), 0.6, -0.8, 0, 0, 0.6, 0.8);
        assertClose(apply(new Log(1, List.of(Column.named("x1"))), data(2, -7, Math.E - 1)), -7, 1);
        assertClose(apply(new Asinh(List.of(4.0, 1.0), null), data(2, -3, 1e200)), -Math.log(2), Math.log(2e200));
        assertClose(apply(new ColumnWeights(List.of(4.0, 0.0), null, null), data(2, 3, 5)), 6, 0);
        assertClose(
                apply(
                        new ColumnWeights(
                                null, new MatrixFile(List.of("x1", "x0"), Matrix.of(new double[] {9, 4})), null),
                        data(2, 1, 1)),
                2,
                3);
        assertThatThrownBy(() -> apply(new Log(0, null), data(1, 1, 0)))
                .hasMessageContainingAll("row 2", "x0", "offset");
    }

    static Stream<Transform> invertible() {
        return Stream.of(
                new Standardise(false, null, false, true),
                new Standardise(true, null, false, true),
                new Range(false),
                new Log(1, null),
                new Asinh(List.of(5.0), null),
                new ColumnWeights(List.of(2.0, 3.0), null, null),
                new Pca(2, true));
    }

    @ParameterizedTest
    @MethodSource("invertible")
    void inversesLeadBackAndEmptyRowsStayEmpty(Transform transform) {
        Dataset data = data(2, 1, 20, NA, NA, 4, 5, 9, 7);
        Transform.Mapping mapping = fit(transform, data);
        Block mapped = mapping.apply(data.blocks().get(0));
        assertClose(mapping.inverse().orElseThrow().apply(mapped.row(0)), 1, 20);
        assertThat(mapped.row(1)).isEqualTo(new double[] {NA, NA});
    }

    @Test
    void pcaFindsTheLineInWideData() {
        int width = 40_000;
        double[] values = new double[3 * width];
        Arrays.setAll(values, i -> 100 + i / width);
        assertThat(apply(new Pca(1, false), data(width, values)))
                .containsExactly(new double[] {-200, 0, 200}, within(1e-7));
    }

    @Test
    void oneHotTreatsANewValueAsMissing() {
        Block block = Block.of(0, 3, 1, new double[] {7, 8, 9});
        Block training = block.withTexts(Map.of("k", new String[] {"b", "NA", "a"}));
        Transform.Mapping mapping = fit(
                new OneHot(List.of("k"), 10, null), new Dataset(List.of("n"), List.of(training), ReadTable.THREADS));
        assertThat(mapping.columns()).containsExactly("n", "k=a", "k=b");
        assertThat(mapping.apply(block.withTexts(Map.of("k", new String[] {"b", "new", "a"})))
                        .doubles())
                .isEqualTo(new double[] {7, 0, 1, 8, NA, NA, 9, 1, 0});
    }
}
