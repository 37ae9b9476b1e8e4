package fmc.optimiser.online;

import fmc.api.Cancellation;
import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.channel.TransitionOperator;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.encoding.CodeChooser;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Presents rows one at a time to codebooks that move in place. Meanwhile, other threads may prepare the next batches of
 * rows.
 */
public final class OnlineUpdater {
    /** Past this many tuples, a coupled row's winners are improved one branch at a time. */
    private static final int MOST_TUPLES = 4096;

    private final Dataset data;
    private final State start;
    private final double meanWeight;
    private final RandomGenerator random;
    private final List<OnlineCodebook> codebooks = new ArrayList<>();
    private volatile CurrentStages latest;

    public OnlineUpdater(Dataset data, Pipeline pipeline, State start, double meanWeight, RandomGenerator random) {
        this.data = data;
        this.start = start;
        this.meanWeight = meanWeight;
        this.random = random;
        latest = CurrentStages.of(new StandardChain(pipeline, start, data.columns()).compiled());
        for (TransitionOperator kernels : latest.branchKernels) {
            codebooks.add(new OnlineCodebook(start.codebooks().get(codebooks.size()), kernels.inputs(), data.rows()));
        }
    }

    /** The stages with their parameters of one moment. */
    private record CurrentStages(CompiledPipeline compiled, List<TransitionOperator> branchKernels) {
        static CurrentStages of(CompiledPipeline compiled) {
            CodeChooser chooser = CodeChooser.of(compiled);
            // Storing the kernels' rows pays if every row of data goes through all of them.
            boolean dense = chooser.encoder().seesKernel() || !chooser.isWinnerTakeAll();
            return new CurrentStages(
                    compiled,
                    compiled.branches().stream()
                            .map(branch -> dense ? branch.kernels().store() : branch.kernels())
                            .toList());
        }
    }

    /** Some rows by branch, with their weights over the mean, and all that they need but the codebooks. */
    public record RowBatch(CompiledPipeline compiled, List<StepSizes> steps, List<double[][]> rows, double[] weights) {}

    /** The rate is a function of a branch's typical peak of P(j|k). */
    public RowBatch prepare(
            Pipeline pipeline, DoubleUnaryOperator rate, ShuffledWindows.Window window, int from, int to) {
        CurrentStages current = latest;
        if (!current.compiled.pipeline().equals(pipeline)) {
            current = CurrentStages.of(new StandardChain(pipeline, start, data.columns()).compiled());
            latest = current;
        }
        double[][] rows = window.rows(from, to, data.width());
        double[] weights = new double[to - from];
        for (int i = from; i < to; i++) {
            weights[i - from] = window.weight(i) / meanWeight;
        }
        return new RowBatch(
                current.compiled,
                current.branchKernels.stream()
                        .map(kernels -> new StepSizes(kernels, rate, rows.length))
                        .toList(),
                current.compiled.branches().stream()
                        .map(branch -> part(rows, branch))
                        .toList(),
                weights);
    }

    private static double[][] part(double[][] rows, CompiledBranch branch) {
        if (branch.columns().whole()) {
            return rows;
        }
        List<Integer> columns = branch.columns().indices();
        double[][] part = new double[rows.length][columns.size()];
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            Arrays.setAll(part[i], c -> row[columns.get(c)]);
        }
        return part;
    }

    public void present(RowBatch batch) {
        Cancellation.check();
        CodeChooser chooser = CodeChooser.of(batch.compiled);
        BregmanError error = (BregmanError) batch.compiled.pipeline().error();
        StepSizes steps = batch.steps.get(0);
        if (codebooks.size() == 1
                && batch.compiled.trainingCoupling() == null
                && error instanceof SquaredError
                && chooser.isWinnerTakeAll()
                && (!chooser.encoder().seesKernel() || steps.kernels.isIdentity())) {
            presentToNearest(codebooks.get(0), batch.rows.get(0), batch.weights, steps, error);
        } else {
            for (int i = 0; i < batch.weights.length; i++) {
                present(batch, i, chooser, error);
            }
        }
    }

    /** Kohonen's rule. */
    private static void presentToNearest(
            OnlineCodebook codebook, double[][] rows, double[] weights, StepSizes steps, BregmanError error) {
        for (int i = 0; i < rows.length; i++) {
            if (codebook.take(rows[i], error)) {
                codebook.move(codebook.nearest(), steps, weights[i]);
            }
        }
    }

    private void present(RowBatch batch, int row, CodeChooser chooser, BregmanError error) {
        CostEncoder encoder = chooser.encoder();
        double[][] costs = new double[codebooks.size()][0];
        for (int b = 0; b < costs.length; b++) {
            if (codebooks.get(b).take(batch.rows.get(b)[row], error)) {
                double[] errors = codebooks.get(b).errors();
                costs[b] = encoder.seesKernel() ? batch.steps.get(b).kernels.expect(errors) : errors;
            }
        }
        CompiledCoupling.Shares shares =
                (b, code, probability) -> codebooks.get(b).share(code, probability);
        if (chooser.isWinnerTakeAll()) {
            batch.compiled.scatter(chooser.best(costs, MOST_TUPLES), shares);
        } else if (encoder.draws()) {
            batch.compiled.scatter(chooser.posterior(costs).draw(random), shares);
        } else {
            chooser.posterior(costs)
                    .share(
                            batch.compiled.trainingCoupling(),
                            (b, all) -> IntStream.range(0, all.length).forEach(k -> shares.add(b, k, all[k])));
        }
        for (int b = 0; b < costs.length; b++) {
            codebooks.get(b).move(batch.steps.get(b), batch.weights[row]);
        }
    }

    public List<Matrix> codebooks() {
        return codebooks.stream().map(OnlineCodebook::codebook).toList();
    }
}
