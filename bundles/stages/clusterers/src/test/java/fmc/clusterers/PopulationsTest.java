package fmc.clusterers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.codes.Clusterer;
import fmc.api.codes.CodeStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PopulationsTest {
    /** Codes on a line, each as {mean, variance, rows}. A fifth of the lighter one's rows lie between two at a unit's distance. */
    private static CodeStatistics line(List<double[]> codes) {
        double[] rows = codes.stream().mapToDouble(code -> code[2]).toArray();
        double[][] borders = IntStream.range(1, codes.size())
                .filter(k -> codes.get(k)[0] - codes.get(k - 1)[0] == 1)
                .mapToObj(k -> new double[] {k - 1, k, Math.min(rows[k - 1], rows[k]) / 5})
                .toArray(double[][]::new);
        return new CodeStatistics(
                rows,
                rows,
                Matrix.byRow(codes.size(), k -> new double[] {codes.get(k)[0]}),
                Matrix.byRow(codes.size(), k -> new double[] {codes.get(k)[1]}),
                Matrix.of(borders));
    }

    /** Adds the 13 codes of a normal population with a deviation of 2. */
    private static void addPopulation(List<double[]> codes, double centre, double peak) {
        for (int x = -6; x <= 6; x++) {
            codes.add(new double[] {centre + x, 1 / 12.0, Math.ceil(peak * Math.exp(-x * x / 8.0))});
        }
    }

    private static Clusterer.Clustering cluster(Populations clusterer, List<double[]> codes) {
        CodeStatistics statistics = line(codes);
        return clusterer.cluster(statistics.means(), statistics, 1);
    }

    private static List<double[]> twoLargeAndOneRare() {
        List<double[]> codes = new ArrayList<>();
        addPopulation(codes, 0, 10_000);
        addPopulation(codes, 30, 10_000);
        codes.add(new double[] {44, 1 / 12.0, 50});
        return codes;
    }

    @Test
    void aRareDistinctPopulationIsKeptWhereWardHalvesALargeOne() {
        List<double[]> codes = twoLargeAndOneRare();
        int[] expected = IntStream.range(0, 27).map(k -> k / 13).toArray();
        assertThat(cluster(new Populations(3, 40, true, 0), codes).clusters()).isEqualTo(expected);
        assertThat(cluster(new Populations(null, 40, true, 0), codes).clusters())
                .isEqualTo(expected);
        assertThat(new Ward(3, 20, true, 0)
                        .cluster(line(codes).means(), line(codes), 1)
                        .clusters())
                .isNotEqualTo(expected);
    }

    @Test
    void aClusterUnderTheSmallestShareJoinsAnother() {
        int[] clusters = cluster(new Populations(3, 40, true, 0.05), twoLargeAndOneRare())
                .clusters();
        assertThat(clusters[26]).isEqualTo(clusters[25]);
        assertThat(Arrays.stream(clusters).distinct()).hasSize(3);
    }

    @Test
    void wildRowsMakeNoClusterWhetherAloneOrScattered() {
        List<double[]> codes = new ArrayList<>();
        addPopulation(codes, 0, 100);
        addPopulation(codes, 30, 100);
        codes.addAll(List.of(new double[] {-9e5, 0, 2}, new double[] {4e6, 0, 1}, new double[] {5e3, 1e7, 30}));
        int[] clusters = cluster(new Populations(null, 40, true, 0), codes).clusters();
        assertThat(clusters)
                .isEqualTo(IntStream.range(0, 29)
                        .map(k -> k < 13 || k == 26 ? 0 : 1)
                        .toArray());
    }

    @Test
    void unusedCodesMakeUpTheNumberOnlyWhenNothingElseCan() {
        List<double[]> codes = List.of(new double[] {0, 0, 5}, new double[] {2, 0, 0}, new double[] {9, 0, 5});
        assertThat(cluster(new Populations(2, 40, true, 0), codes).clusters()).containsExactly(0, 0, 1);
        assertThat(cluster(new Populations(3, 40, true, 0), codes).clusters()).containsExactly(0, 1, 2);
    }

    @Test
    void groupsAddUpToTheMomentsOfAllTheirRows() {
        // The rows 0, 2 and 7.
        RowGroup all = new RowGroup(2, 2, new double[] {1}, new double[] {1})
                .plus(new RowGroup(1, 1, new double[] {7}, new double[] {0}));
        assertThat(all.mean()[0]).isCloseTo(3, within(1e-12));
        assertThat(all.variance()[0]).isCloseTo((9 + 1 + 16) / 3.0, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void eachMergeIsTheCheapestOfAllPairs(int seed) {
        Random random = new Random(seed);
        Matrix vectors = new Matrix(40, 3, random.doubles(120).toArray());
        double[] weights = random.doubles(40, 1, 50).toArray();
        UsedCodes codes = new UsedCodes(EstimatedSpread.of(vectors, CodeStatistics.ofSizes(weights, weights)));
        int[] roots = IntStream.range(0, codes.size()).toArray();
        for (Agglomeration.Merge merge : Agglomeration.of(codes)) {
            int[] clusters = Partitioner.inOrder(roots);
            List<RowGroup> groups = codes.byCluster(clusters);
            double[][] borders = new double[groups.size()][groups.size()];
            IntStream.range(0, clusters.length)
                    .forEach(k -> codes.borders(k)
                            .forEach((other, weight) -> borders[clusters[k]][clusters[other]] += weight));
            double least = Double.POSITIVE_INFINITY;
            for (int a = 0; a < groups.size(); a++) {
                for (int b = 0; b < a; b++) {
                    least = Math.min(
                            least, Agglomeration.cost(groups.get(a), groups.get(b), borders[a][b], codes.floor()));
                }
            }
            assertThat(Agglomeration.cost(merge.keptRows(), merge.goneRows(), merge.border(), codes.floor()))
                    .isCloseTo(least, within(1e-9 * least));
            Arrays.setAll(roots, k -> roots[k] == merge.gone() ? merge.kept() : roots[k]);
        }
        assertThat(roots).containsOnly(0);
    }
}
