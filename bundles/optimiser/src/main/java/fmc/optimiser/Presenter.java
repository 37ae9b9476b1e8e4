package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.Chain;
import fmc.optimiser.chain.Chooser;
import fmc.optimiser.chain.Limb;
import fmc.optimiser.chain.Link;
import fmc.optimiser.chain.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Presents rows one at a time to codebooks that move in place. Other threads may prepare the runs of rows to come. */
final class Presenter {
    /** Past this many tuples, a coupled row's winners are improved one branch at a time. */
    private static final int MOST_TUPLES = 4096;

    private final Dataset data;
    private final State start;
    private final double meanWeight;
    private final RandomGenerator random;
    private final List<MovingCodebook> books = new ArrayList<>();
    private volatile Wiring wiring;

    Presenter(Dataset data, Pipeline pipeline, State start, double meanWeight, RandomGenerator random) {
        this.data = data;
        this.start = start;
        this.meanWeight = meanWeight;
        this.random = random;
        wiring = Wiring.of(new Network(pipeline, start, data.columns()));
        for (Chain chain : wiring.chains) {
            books.add(new MovingCodebook(start.codebooks().get(books.size()), chain.inputs(), data.rows()));
        }
    }

    /** The stages with their parameters of one moment. */
    private record Wiring(Network network, List<Chain> chains) {
        static Wiring of(Network network) {
            CostEncoder encoder = network.chooser().encoder();
            // Storing a chain pays if every row goes through the whole of it.
            boolean dense = encoder.seesKernel() || !(encoder instanceof WinnerTakeAll);
            return new Wiring(
                    network,
                    network.limbs().stream()
                            .map(limb -> dense ? limb.chain().store() : limb.chain())
                            .toList());
        }
    }

    /** Some rows by branch, with their weights over the mean, and all that they need but the codebooks. */
    record Run(Network network, List<Steps> steps, List<double[][]> rows, double[] weights) {}

    /** The rate is a function of a branch's typical peak of P(j|k). */
    Run prepare(Pipeline pipeline, DoubleUnaryOperator rate, Deal.Window window, int from, int to) {
        Wiring wired = wiring;
        if (!wired.network.pipeline().equals(pipeline)) {
            wired = Wiring.of(new Network(pipeline, start, data.columns()));
            wiring = wired;
        }
        double[][] rows = window.rows(from, to, data.width());
        double[] weights = new double[to - from];
        for (int i = from; i < to; i++) {
            weights[i - from] = window.weight(i) / meanWeight;
        }
        return new Run(
                wired.network,
                wired.chains.stream()
                        .map(chain -> new Steps(chain, rate, rows.length))
                        .toList(),
                wired.network.limbs().stream().map(limb -> part(rows, limb)).toList(),
                weights);
    }

    private static double[][] part(double[][] rows, Limb limb) {
        if (limb.view().whole()) {
            return rows;
        }
        List<Integer> columns = limb.view().columns();
        double[][] part = new double[rows.length][columns.size()];
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            Arrays.setAll(part[i], c -> row[columns.get(c)]);
        }
        return part;
    }

    void present(Run run) {
        Chooser chooser = run.network.chooser();
        BregmanError error = (BregmanError) run.network.pipeline().error();
        Steps steps = run.steps.get(0);
        if (books.size() == 1
                && run.network.trainingLink() == null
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
            MovingCodebook book, double[][] rows, double[] weights, Steps steps, BregmanError error) {
        for (int i = 0; i < rows.length; i++) {
            if (book.take(rows[i], error)) {
                book.move(book.nearest(), steps, weights[i]);
            }
        }
    }

    private void present(Run run, int row, Chooser chooser, BregmanError error) {
        CostEncoder encoder = chooser.encoder();
        double[][] costs = new double[books.size()][0];
        for (int b = 0; b < costs.length; b++) {
            if (books.get(b).take(run.rows.get(b)[row], error)) {
                double[] errors = books.get(b).errors();
                costs[b] = encoder.seesKernel() ? run.steps.get(b).chain.expect(errors) : errors;
            }
        }
        Link.Shares shares = (b, code, probability) -> books.get(b).share(code, probability);
        if (encoder instanceof WinnerTakeAll) {
            run.network.scatter(chooser.best(costs, MOST_TUPLES), shares);
        } else if (encoder.draws()) {
            run.network.scatter(chooser.odds(costs).draw(random), shares);
        } else {
            chooser.odds(costs)
                    .share(
                            run.network.trainingLink(),
                            (b, all) -> IntStream.range(0, all.length).forEach(k -> shares.add(b, k, all[k])));
        }
        for (int b = 0; b < costs.length; b++) {
            books.get(b).move(run.steps.get(b), run.weights[row]);
        }
    }

    List<Matrix> codebooks() {
        return books.stream().map(MovingCodebook::codebook).toList();
    }
}
