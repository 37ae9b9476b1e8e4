package fmc.clusterers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.codes.Clusterer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterersTest {
    static List<Clusterer> all() {
        return List.of(
                new Populations(null, 20, true, 0),
                new Ward(null, 20, true, 0),
                new KMeans(null, 20, true, 0),
                new Consensus(null, 20, true, 0, 30, 0.9));
    }

    @ParameterizedTest
    @MethodSource("all")
    void findsFourBlobsAndGivesUnusedCodesNoClusterOfTheirOwn(Clusterer clusterer) {
        Random random = new Random(1);
        Matrix vectors = new Matrix(41, 2);
        double[] weights = new double[41];
        for (int k = 0; k < 40; k++) {
            vectors.setRow(k, new double[] {
                20 * (k % 2) + random.nextGaussian(), (k % 4 < 2 ? 0 : 20) + random.nextGaussian()
            });
            weights[k] = 1 + random.nextInt(5);
        }
        vectors.setRow(40, new double[] {-100, -100});
        Clusterer.Clustering found = clusterer.cluster(vectors, weights, 7);
        assertThat(found.suggested()).isEqualTo(4);
        assertThat(found.clusters())
                .isEqualTo(IntStream.range(0, 41).map(k -> k % 4).toArray());
    }

    @Test
    void aFewWildRowsMakeNoClusterOfTheirOwn() {
        Matrix vectors = Matrix.of(new double[][] {{0}, {1}, {10}, {11}, {20}, {21}, {-9e5}, {4e6}});
        double[] weights = {200, 200, 200, 200, 200, 200, 2, 1};
        for (Clusterer clusterer :
                List.of(new Ward(3, 20, true, 0.05), new KMeans(3, 20, true, 0.05), new Ward(null, 20, true, 0.05))) {
            assertThat(clusterer.cluster(vectors, weights, 1).clusters()).containsExactly(0, 0, 1, 1, 2, 2, 0, 2);
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void copesWithOneCodeAndWithEqualCodes(Clusterer clusterer) {
        assertThat(clusterer.cluster(new Matrix(1, 2), new double[] {3}, 1).clusters())
                .containsExactly(0);
        assertThat(clusterer
                        .cluster(new Matrix(5, 2), new double[] {3, 0, 0, 0, 0}, 1)
                        .clusters())
                .hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void wardMakesTheCheapestMergeEachTime(int seed) {
        Random random = new Random(seed);
        double[][] vectors =
                Stream.generate(() -> random.doubles(3).toArray()).limit(14).toArray(double[][]::new);
        double[] weights = random.doubles(14, 0.1, 3).toArray();
        Dendrogram tree = Ward.tree(vectors, weights);
        int[] greedy = IntStream.range(0, 14).toArray();
        for (int count = 13; count >= 1; count--) {
            List<int[]> options = new ArrayList<>();
            for (int a = 0; a <= count; a++) {
                for (int b = 0; b < a; b++) {
                    int from = a;
                    int to = b;
                    options.add(Partitioner.inOrder(
                            Arrays.stream(greedy).map(c -> c == from ? to : c).toArray()));
                }
            }
            greedy = Collections.min(options, Comparator.comparingDouble(option -> squares(vectors, weights, option)));
            assertThat(tree.cut(count)).isEqualTo(greedy);
            int[] refined = new KMeans(count, 20, true, 0)
                    .partitions(vectors, weights, 0)
                    .apply(count);
            assertThat(squares(vectors, weights, refined))
                    .isLessThanOrEqualTo(squares(vectors, weights, greedy) + 1e-12);
        }
    }

    /** Counts pairs one resample at a time. There are over 64 resamples, so that the bits fill more than one word. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 9})
    void consensusCountsHowOftenWardPartsEachPair(int number) {
        Random random = new Random(number);
        double[][] vectors =
                Stream.generate(() -> random.doubles(3).toArray()).limit(30).toArray(double[][]::new);
        double[] weights = random.doubles(30, 0.1, 3).toArray();
        List<Consensus.Resample> drawn = new Consensus(null, 20, true, 0, 70, 0.8).draw(vectors, weights, 1);
        double[][] met = new double[30][30];
        double[][] parted = new double[30][30];
        for (Consensus.Resample resample : drawn) {
            int[] codes = resample.codes();
            int[] clusters = Ward.tree(
                            Arrays.stream(codes).mapToObj(k -> vectors[k]).toArray(double[][]::new),
                            Arrays.stream(codes).mapToDouble(k -> weights[k]).toArray())
                    .cut(number);
            for (int a = 0; a < codes.length; a++) {
                for (int b = 0; b < codes.length; b++) {
                    met[codes[a]][codes[b]]++;
                    parted[codes[a]][codes[b]] += clusters[a] == clusters[b] ? 0 : 1;
                }
            }
        }
        double[][] apart = Consensus.apart(drawn, 30, number);
        for (int a = 0; a < 30; a++) {
            for (int b = 0; b < 30; b++) {
                assertThat(apart[a][b]).isCloseTo(parted[a][b] / met[a][b], within(1e-12));
            }
        }
    }

    /** The sum of squares, from pairs rather than from means. */
    private static double squares(double[][] vectors, double[] weights, int[] clusters) {
        double sum = 0;
        for (int a = 0; a < vectors.length; a++) {
            int own = clusters[a];
            int[] fellows = IntStream.range(0, vectors.length)
                    .filter(b -> clusters[b] == own)
                    .toArray();
            double mass = Arrays.stream(fellows).mapToDouble(b -> weights[b]).sum();
            for (int b : fellows) {
                sum += weights[a] * weights[b] * Partitioner.squaredDistance(vectors[a], vectors[b]) / (2 * mass);
            }
        }
        return sum;
    }

    @Test
    void silhouetteOfThreePointsOnALine() {
        double[] scores =
                Silhouettes.of(new double[][] {{0}, {1}, {5}}, new double[] {1, 1, 1}, new int[][] {{0, 0, 1}});
        assertThat(scores[0]).isCloseTo((4.0 / 5 + 3.0 / 4 + 0) / 3, within(1e-12));
    }
}
