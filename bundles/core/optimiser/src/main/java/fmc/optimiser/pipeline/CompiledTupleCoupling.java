package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.Channel;
import fmc.api.chain.ExchangeCoupling;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.WinnerTakeAll;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.WeightedSampler;
import fmc.optimiser.costs.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A coupling that is a fixed law from tuples of codes to tuples of codes. Each tuple is a group of its own. */
final class CompiledTupleCoupling extends CompiledCoupling {
    private final TupleCoupling stage;
    private final TupleCoupling.Law law;
    private final @Nullable Matrix destinations;
    private final Supplier<List<TransitionOperator>> marginals = new Lazy<>(this::marginals);

    CompiledTupleCoupling(TupleCoupling stage, List<CompiledBranch> branches) {
        super(CompiledBranch.tuples(branches));
        this.stage = stage;
        law = InputException.under(
                "pipeline.coupling",
                () -> stage.over(branches.stream()
                        .map(branch -> branch.stages().lattice())
                        .toList()));
        destinations = stage instanceof ExchangeCoupling exchange ? exchange.destinations(branches.size()) : null;
        if (destinations != null) {
            StageResultChecks.checkMatrix(stage, destinations, branches.size(), branches.size());
        }
    }

    @Override
    public void scatter(int[] codes, Shares shares) {
        double[] total = {0};
        law.list(codes, (outcome, probability) -> {
            total[0] += probability >= 0 ? probability : Double.NaN;
            for (int b = 0; b < codes.length; b++) {
                if (outcome[b] < 0 || outcome[b] >= tuples.sizes()[b]) {
                    throw new StageException(
                            stage, "gave the code " + outcome[b] + " to a branch of " + tuples.sizes()[b]);
                }
                shares.add(b, outcome[b], probability);
            }
        });
        if (!(Math.abs(total[0] - 1) <= 1e-6)) {
            throw new StageException(stage, "gave probabilities that sum to " + total[0] + ", not 1");
        }
    }

    @Override
    public int[] draw(int[] codes, RandomGenerator random) {
        List<int[]> outcomes = new ArrayList<>();
        List<Double> probabilities = new ArrayList<>();
        law.list(codes, (outcome, probability) -> {
            outcomes.add(outcome.clone());
            probabilities.add(probability);
        });
        return outcomes.get(
                WeightedSampler.from(probabilities.stream().mapToDouble(p -> p).toArray(), random));
    }

    @Override
    TransitionOperator joint() {
        int count = (int) tuples.count();
        return TransitionOperator.of(
                count,
                List.of(new Channel(
                        count,
                        count,
                        (tuple, entries) -> law.list(
                                tuples.codes(tuple),
                                (outcome, probability) -> entries.add(tuples.index(outcome), probability)))));
    }

    @Override
    public TransitionOperator grouping() {
        return TransitionOperator.of((int) tuples.count(), List.of());
    }

    @Override
    public TransitionOperator marginal(int branch) {
        return marginals.get().get(branch);
    }

    private List<TransitionOperator> marginals() {
        int count = (int) tuples.count();
        return IntStream.range(0, tuples.sizes().length)
                .mapToObj(branch -> TransitionOperator.of(
                                count,
                                List.of(new Channel(
                                        count,
                                        tuples.sizes()[branch],
                                        (tuple, entries) -> scatter(
                                                tuples.codes(tuple),
                                                (b, code, probability) ->
                                                        entries.add(code, b == branch ? probability : 0)))))
                        .store())
                .toList();
    }

    @Override
    public int[] pick(int group, Supplier<double[][]> costs) {
        return tuples.codes(group);
    }

    @Override
    public boolean choosesByBranch() {
        return destinations != null;
    }

    /** Under an exchange, a code costs its branch Σ_b P(b receives it) e_b(k), whatever the others send. */
    private static int[] bestByBranch(Matrix destinations, double[][] costs) {
        int[] best = new int[costs.length];
        for (int sender = 0; sender < best.length; sender++) {
            double[] expected = new double[costs[sender].length];
            for (int b = 0; b < costs.length; b++) {
                addScaled(destinations.get(sender, b), costs[b], expected);
            }
            best[sender] = WinnerTakeAll.winner(expected);
        }
        return best;
    }

    private static void addScaled(double scale, double[] from, double[] to) {
        for (int k = 0; k < to.length; k++) {
            to[k] += scale * from[k];
        }
    }

    /** Past the limit, any other law improves one branch at a time from the uncoupled winners. */
    @Override
    public int[] best(double[][] costs, int mostTuples) {
        if (destinations != null) {
            return bestByBranch(destinations, costs);
        }
        if (tuples.count() <= mostTuples) {
            return super.best(costs, mostTuples);
        }
        int[] best = Arrays.stream(costs).mapToInt(WinnerTakeAll::winner).toArray();
        double least = cost(best, costs);
        for (int b = 0, settled = 0; settled < best.length; b = (b + 1) % best.length, settled++) {
            int[] trial = best.clone();
            for (int k = 0; k < costs[b].length; k++) {
                trial[b] = k;
                double cost = cost(trial, costs);
                if (cost < least) {
                    least = cost;
                    best[b] = k;
                    settled = 0;
                }
            }
        }
        return best;
    }

    private double cost(int[] codes, double[][] costs) {
        double[] sum = {0};
        scatter(codes, (b, code, probability) -> sum[0] += probability * costs[b][code]);
        return sum[0];
    }
}
