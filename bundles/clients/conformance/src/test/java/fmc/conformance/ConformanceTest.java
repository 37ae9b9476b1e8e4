package fmc.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CentroidError;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.ColumnwiseError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.RadialKernel;
import fmc.api.chain.SeparableKernel;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Engine;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each wrong stage has one fault, and must fail the check that is meant to find it. */
class ConformanceTest {
    static Stream<Arguments> wrongStages() {
        return Stream.of(
                wrong("is a stage", "text"),
                wrong("can be tried as Kernel", new Kernel() {}),
                wrong("weights are finite", (RadialKernel) squared -> 1 / squared),
                wrong("rows sum to 1", (RadialKernel) squared -> (1 - squared) * Math.exp(-squared)),
                wrong("weights are repeatable", (RadialKernel) squared -> 1 + Math.random()),
                wrong("agree between threads", sharesABuffer()),
                wrong("separable form agrees", new NotSeparable()),
                wrong("rows sum to 1", (ChannelKernel)
                        codes -> List.of(new Channel(codes.size(), codes.size(), (k, row) -> row.add(k, 0.99)))),
                wrong("rows sum to 1", (TupleCoupling) lattices -> (codes, outcomes) -> outcomes.add(codes, 0.5)),
                wrong("rows sum to 1", (CostEncoder) (costs, p) -> p[WinnerTakeAll.winner(costs)] = 1),
                wrong("probabilities are finite", (CostEncoder) ConformanceTest::underflows),
                wrong("costs are untouched", (CostEncoder) (costs, p) -> {
                    Arrays.sort(costs);
                    Arrays.fill(p, 1.0 / p.length);
                }),
                wrong("cheapest code takes all", new FirstTakesAll()),
                wrong("errors are finite", (ErrorFunction) (x, w) -> Math.log(x[0] / w[0])),
                wrong("vectors are untouched", (ErrorFunction) (x, w) -> x[0] -= w[0]),
                wrong("Bregman divergence", new Quartic(3)),
                wrong("no vector beats the centroid", new MeanForManhattan()),
                wrong("size is in range", (Lattice) () -> 0),
                wrong("a finite vector per code", (Initialiser) start -> new Matrix(1, 1)),
                wrong("can be tried as Source", (Source) seed -> {
                    throw new IllegalStateException();
                }),
                wrong("missing values stay missing", (Transform) (columns, learned) -> new Zeroes(columns)),
                wrong("negative values", (Transform) (columns, learned) -> new Roots(columns)),
                wrong("every block is added once", (Engine) threads -> new SkipsABlock()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrongStages")
    void aWrongStageFails(String promise, Object stage) {
        Report report = new Conformance().check(stage);
        assertThat(report.failures()).anyMatch(failure -> failure.promise().contains(promise));
        assertThatThrownBy(report::assertPassed).hasMessageContaining(promise);
    }

    @Test
    void theSameStructureDeclaredRightlyPasses() {
        Report report = new Conformance().check(new Quartic(4));
        report.assertPassed();
        assertThat(report.toString()).contains("Bregman", "threads");
    }

    private static Arguments wrong(String promise, Object stage) {
        return Arguments.of(promise, stage);
    }

    private static RadialKernel sharesABuffer() {
        double[] buffer = new double[1];
        return squared -> {
            buffer[0] = squared;
            Thread.yield();
            return Math.exp(-buffer[0]);
        };
    }

    private static void underflows(double[] costs, double[] probabilities) {
        double sum = Arrays.stream(costs).map(cost -> Math.exp(-cost)).sum();
        Arrays.setAll(probabilities, k -> Math.exp(-costs[k]) / sum);
    }

    record NotSeparable() implements RadialKernel, SeparableKernel {
        @Override
        public double weight(double squaredDistance) {
            return 1 / (1 + squaredDistance);
        }

        @Override
        public double weightAlong(double squaredOffset) {
            return weight(squaredOffset);
        }
    }

    record FirstTakesAll() implements WinnerTakeAll {
        @Override
        public void encode(double[] costs, double[] probabilities) {
            Arrays.setAll(probabilities, k -> k == 0 ? 1 : 0);
        }
    }

    record Quartic(double factor) implements BregmanError {
        @Override
        public double potential(double x) {
            return x * x * x * x;
        }

        @Override
        public double slope(double x) {
            return factor * x * x * x;
        }
    }

    record MeanForManhattan() implements ColumnwiseError, CentroidError {
        @Override
        public double inColumn(double x, double reconstruction) {
            return Math.abs(x - reconstruction);
        }

        @Override
        public double[] centroid(double[][] rows, double[] weights) {
            double total = Arrays.stream(weights).sum();
            return Stream.of(Matrix.of(rows).transpose().toRows())
                    .mapToDouble(column -> TrialInputs.dot(column, weights) / total)
                    .toArray();
        }
    }

    record Zeroes(List<String> columns) implements Transform.Mapping {
        @Override
        public Block apply(Block block) {
            return block.withValues(block.width(), new double[block.rows() * block.width()]);
        }

        @Override
        public Optional<UnaryOperator<double[]>> inverse() {
            return Optional.empty();
        }
    }

    record Roots(List<String> columns) implements Transform.Mapping {
        @Override
        public Block apply(Block block) {
            return block.withValues(
                    block.width(),
                    Arrays.stream(TrialInputs.values(List.of(block)))
                            .map(Math::sqrt)
                            .toArray());
        }

        @Override
        public Optional<UnaryOperator<double[]>> inverse() {
            return Optional.empty();
        }
    }

    record SkipsABlock() implements Runner {
        @Override
        public Store keep(Feed feed) {
            return Runner.serial()
                    .keep(feed)
                    .derived(block -> block.index() == 1 ? Block.of(0, 0, block.width(), new double[0]) : block);
        }

        @Override
        public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
            Runner.serial().inOrder(count, task, results);
        }

        @Override
        public void close() {}
    }
}
