package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.channel.TransitionOperator;
import fmc.optimiser.chain.CodeChooser;
import fmc.optimiser.chain.CompiledBranch;
import fmc.optimiser.chain.CompiledCoupling;
import fmc.optimiser.chain.CompiledPipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Presents rows one at a time to codebooks that move in place. Other threads may prepare the runs of rows to come. */
final class OnlineUpdater {
    /** Past this many tuples, a coupled row's winners are improved one branch at a time. */
    private static final int MOST_TUPLES = 4096;

    private final Dataset data;
    private final State start;
    private final double meanWeight;
    private final RandomGenerator random;
    private final List<OnlineCodebook> books = new ArrayList<>();
    private volatile Wiring wiring;

    OnlineUpdater(Dataset data, Pipeline pipeline, State start, double meanWeight, RandomGenerator random) {
        this.data = data;
        this.start = start;
        this.meanWeight = meanWeight;
        this.random = random;
        wiring = Wiring.of(new CompiledPipeline(pipeline, start, data.columns()));
        for (TransitionOperator chain : wiring.chains) {
            books.add(new OnlineCodebook(start.codebooks().get(books.size()), chain.inputs(), data.rows()));
        }
    }

    /** The stages with their parameters of one moment. */
    private record Wiring(CompiledPipeline compiled, List<TransitionOperator> chains) {
        static Wiring of(CompiledPipeline compiled) {
            CostEncoder encoder = compiled.chooser().encoder();
            // Storing a chain pays if every row goes through the whole of it.
            boolean dense = encoder.seesKernel() || !(encoder instanceof WinnerTakeAll);
            return new Wiring(
                    compiled,
                    compiled.compiledBranches().stream()
                            .map(compiledBranch ->
                                    dense ? compiledBranch.chain().store() : compiledBranch.chain())
                            .toList());
        }
    }

    /** Some rows by branch, with their weights over the mean, and all that they need but the codebooks. */
    record Run(CompiledPipeline compiled, List<StepSizes> steps, List<double[][]> rows, double[] weights) {}

    /** The rate is a function of a branch's typical peak of P(j|k). */
    Run prepare(Pipeline pipeline, DoubleUnaryOperator rate, ShuffledWindows.Window window, int from, int to) {
        Wiring wired = wiring;
        if (!wired.compiled.pipeline().equals(pipeline)) {
            wired = Wiring.of(new CompiledPipeline(pipeline, start, data.columns()));
            wiring = wired;
        }
        double[][] rows = window.rows(from, to, data.width());
        double[] weights = new double[to - from];
        for (int i = from; i < to; i++) {
            weights[i - from] = window.weight(i) / meanWeight;
        }
        return new Run(
                wired.compiled,
                wired.chains.stream()
                        .map(chain -> new StepSizes(chain, rate, rows.length))
                        .toList(),
                wired.compiled.compiledBranches().stream()
                        .map(compiledBranch -> part(rows, compiledBranch))
                        .toList(),
                weights);
    }

    private static double[][] part(double[][] rows, CompiledBranch compiledBranch) {
        if (compiledBranch.view().whole()) {
            return rows;
        }
        List<Integer> columns = compiledBranch.view().columns();
        double[][] part = new double[rows.length][columns.size()];
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            Arrays.setAll(part[i], c -> row[columns.get(c)]);
        }
        return part;
    }

    void present(Run run) {
        CodeChooser chooser = run.compiled.chooser();
        BregmanError error = (BregmanError) run.compiled.pipeline().error();
        StepSizes steps = run.steps.get(0);
        if (books.size() == 1
                && run.compiled.trainingLink() == null
                && error instanceof SquaredError
                && chooser.encoder() instanceof WinnerTakeAll
                && (!chooser.encoder().seesKernel() || steps.chain.isIdentity())) {
            presentToNearest(books.get(0), run.rows.get(0), run.weights, steps, error);
        } else {
            for (int i = 0; i < run.weights.length; i++) {
                present(run, i, chooser, error);
            }
        }
    }

    /** Kohonen's rule. */
    private static void presentToNearest(
            OnlineCodebook book, double[][] rows, double[] weights, StepSizes steps, BregmanError error) {
        for (int i = 0; i < rows.length; i++) {
            if (book.take(rows[i], error)) {
                book.move(book.nearest(), steps, weights[i]);
            }
        }
    }

    private void present(Run run, int row, CodeChooser chooser, BregmanError error) {
        CostEncoder encoder = chooser.encoder();
        double[][] costs = new double[books.size()][0];
        for (int b = 0; b < costs.length; b++) {
            if (books.get(b).take(run.rows.get(b)[row], error)) {
                double[] errors = books.get(b).errors();
                costs[b] = encoder.seesKernel() ? run.steps.get(b).chain.expect(errors) : errors;
            }
        }
        CompiledCoupling.Shares shares = (b, code, probability) -> books.get(b).share(code, probability);
        if (encoder instanceof WinnerTakeAll) {
            run.compiled.scatter(chooser.best(costs, MOST_TUPLES), shares);
        } else if (encoder.draws()) {
            run.compiled.scatter(chooser.posterior(costs).draw(random), shares);
        } else {
            chooser.posterior(costs)
                    .share(
                            run.compiled.trainingLink(),
                            (b, all) -> IntStream.range(0, all.length).forEach(k -> shares.add(b, k, all[k])));
        }
        for (int b = 0; b < costs.length; b++) {
            books.get(b).move(run.steps.get(b), run.weights[row]);
        }
    }

    List<Matrix> codebooks() {
        return books.stream().map(OnlineCodebook::codebook).toList();
    }
}
