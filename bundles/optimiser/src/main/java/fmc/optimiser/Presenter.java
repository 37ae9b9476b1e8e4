package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.optimiser.chain.Chooser;
import fmc.optimiser.chain.Limb;
import fmc.optimiser.chain.Link;
import fmc.optimiser.chain.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Presents rows one at a time to codebooks that move in place. */
final class Presenter {
    /** Past this many tuples, a coupled row's winners are improved one branch at a time. */
    private static final int MOST_TUPLES = 4096;

    private final Dataset data;
    private final State start;
    private final double meanWeight;
    private final RandomGenerator random;
    private final List<MovingCodebook> books = new ArrayList<>();
    private @Nullable Network network;

    Presenter(Dataset data, State start, double meanWeight, RandomGenerator random) {
        this.data = data;
        this.start = start;
        this.meanWeight = meanWeight;
        this.random = random;
    }

    /** Takes up the stages' current parameters. */
    void wire(Pipeline pipeline) {
        if (network != null && network.pipeline().equals(pipeline)) {
            return;
        }
        network = new Network(pipeline, start, data.columns());
        for (int b = 0; b < network.limbs().size(); b++) {
            Limb limb = network.limbs().get(b);
            if (b == books.size()) {
                books.add(
                        new MovingCodebook(start.codebooks().get(b), limb.view().of(data)));
            }
            books.get(b).wire(limb.chain(), (BregmanError) pipeline.error());
        }
    }

    /** The rate is a function of a branch's typical peak of P(j|k). */
    void present(int[] order, int from, int to, DoubleUnaryOperator rate) {
        Network wired = Objects.requireNonNull(network);
        Chooser chooser = wired.chooser();
        CostEncoder encoder = chooser.encoder();
        books.forEach(book -> book.setRate(rate));
        books.forEach(book -> book.fetch(order, from, to));
        double[][] costs = new double[books.size()][];
        Link.Shares shares = (b, code, probability) -> books.get(b).share(code, probability);
        for (int i = from; i < to; i++) {
            for (int b = 0; b < costs.length; b++) {
                costs[b] = books.get(b).take(i - from, encoder.seesKernel());
            }
            if (encoder instanceof WinnerTakeAll) {
                wired.scatter(chooser.best(costs, MOST_TUPLES), shares);
            } else if (encoder.draws()) {
                wired.scatter(chooser.odds(costs).draw(random), shares);
            } else {
                chooser.odds(costs)
                        .share(
                                wired.trainingLink(),
                                (b, all) -> IntStream.range(0, all.length).forEach(k -> shares.add(b, k, all[k])));
            }
            for (MovingCodebook book : books) {
                book.move(data.weight(order[i]) / meanWeight);
            }
        }
    }

    List<Matrix> codebooks() {
        return books.stream().map(MovingCodebook::codebook).toList();
    }
}
