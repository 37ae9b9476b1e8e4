package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Lattice;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.ThermalEncoder;
import fmc.api.chain.TupleCoupling;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.api.train.Sampler;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.compute.Chain;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A pipeline with its codebooks, wired up. The work on rows is in {@link Centroids}, {@link Metrics} and {@link RoundTrips}. */
public final class Network implements FoldedChain, Serializable {
    private static final long serialVersionUID = 1;
    /** The name, in a state, of the temperature that the data gave an encoder. */
    public static final String TEMPERATURE = "encoder.temperature";

    private final Pipeline pipeline;
    private final State state;
    private final List<String> columns;
    private final List<Limb> limbs;
    private final @Nullable Link link;
    private @Nullable Bound bound;

    public Network(Pipeline pipeline, State state, List<String> columns) {
        this.pipeline = pipeline;
        this.state = state;
        this.columns = columns;
        limbs = Limb.of(pipeline, columns);
        Rules.checkStages(pipeline, limbs);
        Rules.checkCodebooks(limbs, state);
        if (pipeline.coupling() instanceof TupleCoupling law) {
            link = new LawLink(law, limbs);
        } else {
            link = Layer.isFitted(state)
                    ? layer().map(layer -> new LayerLink(layer, state)).orElse(null)
                    : null;
        }
    }

    /** It travels as what it was made from. */
    private Object writeReplace() {
        return new Parts(pipeline, state, columns);
    }

    private record Parts(Pipeline pipeline, State state, List<String> columns) implements Serializable {
        private Object readResolve() {
            return new Network(pipeline, state, columns);
        }
    }

    static Matrix learned(State state, String name) {
        Matrix array = state.learned().get(name);
        if (array == null) {
            throw new InputException(
                    "pipeline.encoder",
                    "the model was not trained with such an encoder; keep the one that it was trained with");
        }
        return array;
    }

    @Override
    public Pipeline pipeline() {
        return pipeline;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public FoldedChain rewired(Pipeline other) {
        return new Network(other, state, columns);
    }

    public List<Limb> limbs() {
        return limbs;
    }

    public Optional<Layer> layer() {
        return pipeline.coupling() instanceof LayerCoupling coupling
                ? Optional.of(new Layer(coupling, limbs))
                : Optional.empty();
    }

    @Nullable
    Link link() {
        return link;
    }

    /** The link that training goes through: a greedy layer is ignored. */
    public @Nullable Link trainingLink() {
        return pipeline.coupling() instanceof LayerCoupling layer && !layer.selfSupervised() ? null : link;
    }

    /** For an encoder that goes by cost. */
    public Chooser chooser() {
        CostEncoder encoder = (CostEncoder) pipeline.encoder();
        if (encoder instanceof ThermalEncoder thermal && thermal.lacksTemperature()) {
            if (!state.learned().containsKey(TEMPERATURE)) {
                throw new InputException(
                        "pipeline.encoder",
                        "has no temperature, and the model was not trained to find one; give it one, such as beta");
            }
            encoder = thermal.at(learned(state, TEMPERATURE).get(0, 0));
        }
        return new Chooser(encoder, Limb.tuples(limbs), encoder.seesKernel() ? trainingLink() : null);
    }

    /** Gives each branch its shares of a row with these codes, after the coupling that training goes through. */
    public void scatter(int[] codes, Link.Shares shares) {
        Link.scatterThrough(trainingLink(), codes, shares);
    }

    /** From a tuple of codes to a tuple of received codes. */
    Chain joint() {
        return link == null ? Limb.together(limbs) : link.joint().then(Limb.together(limbs));
    }

    /** Whether the tuples, as sent and as received, are few enough to list. */
    boolean isListable() {
        double most = 1;
        for (Limb limb : limbs) {
            most *= Math.max(limb.chain().inputs(), limb.chain().outputs());
        }
        return limbs.size() == 1 || most <= Link.MOST_TUPLES;
    }

    synchronized Bound on(Dataset data) {
        if (bound == null || !bound.data().equals(data)) {
            bound = Bound.of(this, data);
        }
        return bound;
    }

    @Override
    public Lattice receiver(int branch) {
        return limbs.get(branch).receiver();
    }

    @Override
    public void checkTrained() {
        if (pipeline.coupling() instanceof LayerCoupling && !Layer.isFitted(state)) {
            throw new InputException(
                    "pipeline.coupling", "a layer needs training, and the model has none; train a model with it");
        }
    }

    @Override
    public void check(Dataset data) {
        Rules.checkRows(pipeline, limbs, data);
        Rules.checkLearned(pipeline, limbs, state);
        if (pipeline.encoder() instanceof TableEncoder) {
            Tabulation.check(state, data);
        }
    }

    @Override
    public Encoded encode(Dataset data, Block block, long seed) {
        Bound on = on(data);
        return on.encoded(limbs, block, on.presenting(pipeline.encoder(), seed).codes(block));
    }

    @Override
    public double[] probabilities(Dataset data, long row, int branch) {
        Block block = data.blocks().get((int) (row / Block.ROWS));
        Coder coder = on(data).coder();
        int r = (int) (row % Block.ROWS);
        double[] probabilities = new double[limbs.get(branch).chain().inputs()];
        if (!coder.isHard()) {
            return Arrays.copyOf(coder.odds(block, r).branch(branch), probabilities.length);
        }
        int code = coder.codes(block)[branch][r];
        Arrays.setAll(probabilities, k -> k == code ? 1 : 0);
        return probabilities;
    }

    @Override
    public double[] neighbourhood(int branch, int code) {
        return limbs.get(branch).chain().row(code);
    }

    @Override
    public double[] neighbourhood(int branch, int[] codes) {
        Chain kernels = limbs.get(branch).chain();
        double[] sent = new double[kernels.inputs()];
        Link.scatterThrough(link, codes, (b, code, probability) -> {
            if (b == branch) {
                sent[code] += probability;
            }
        });
        return kernels.push(sent);
    }

    @Override
    public int[] blocks(Dataset data) {
        return pipeline.encoder() instanceof TableEncoder
                ? TableBlocks.of(this, on(data)).ofCode()
                : new int[0];
    }

    @Override
    public int[] transmit(int[] codes, RandomGenerator random) {
        int[] sent = link != null && Coder.complete(codes) ? link.draw(codes, random) : codes;
        int[] received = new int[codes.length];
        Arrays.setAll(received, b -> sent[b] < 0 ? -1 : limbs.get(b).chain().draw(sent[b], random));
        return received;
    }

    @Override
    public Step centroids(Dataset data, long seed) {
        return centroids(data, seed, false);
    }

    /** The same, first giving the cells better codes for the kernels if asked to. */
    public Step centroids(Dataset data, long seed, boolean reassign) {
        return Centroids.step(this, data, seed, reassign);
    }

    @Override
    public Map<String, Double> metrics(Dataset data, long seed) {
        Rules.checkResidence(pipeline, limbs, data);
        return new Metrics(this, on(data), seed).all();
    }

    @Override
    public List<String> notes(Dataset data) {
        return Metrics.notes(this, data);
    }

    @Override
    public void checkSampling(Dataset data) {
        RoundTrips.check(this, data);
    }

    @Override
    public Sampler sampler(Dataset data) {
        return new RoundTrips(this, data);
    }
}
