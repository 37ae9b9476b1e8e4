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
import fmc.compute.channel.TransitionOperator;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A pipeline with its codebooks, wired up. The work on rows is in {@link BatchEpoch}, {@link StandardMetrics} and {@link ChainSampler}. */
public final class CompiledPipeline implements FoldedChain, Serializable {
    private static final long serialVersionUID = 1;
    /** The name, in a state, of the temperature that the data gave an encoder. */
    public static final String TEMPERATURE = "encoder.temperature";

    private final Pipeline pipeline;
    private final State state;
    private final List<String> columns;
    private final List<CompiledBranch> compiledBranches;
    private final @Nullable CompiledCoupling link;
    private @Nullable PipelineOnData bound;

    public CompiledPipeline(Pipeline pipeline, State state, List<String> columns) {
        this.pipeline = pipeline;
        this.state = state;
        this.columns = columns;
        compiledBranches = CompiledBranch.of(pipeline, columns);
        StageChecks.checkStages(pipeline, compiledBranches);
        StageChecks.checkCodebooks(compiledBranches, state);
        if (pipeline.coupling() instanceof TupleCoupling law) {
            link = new CompiledTupleCoupling(law, compiledBranches);
        } else {
            link = LayerInputs.isFitted(state)
                    ? layer().map(layer -> new CompiledLayerCoupling(layer, state))
                            .orElse(null)
                    : null;
        }
    }

    /** It travels as what it was made from. */
    private Object writeReplace() {
        return new Parts(pipeline, state, columns);
    }

    private record Parts(Pipeline pipeline, State state, List<String> columns) implements Serializable {
        private Object readResolve() {
            return new CompiledPipeline(pipeline, state, columns);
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
        return new CompiledPipeline(other, state, columns);
    }

    public List<CompiledBranch> compiledBranches() {
        return compiledBranches;
    }

    public Optional<LayerInputs> layer() {
        return pipeline.coupling() instanceof LayerCoupling coupling
                ? Optional.of(new LayerInputs(coupling, compiledBranches))
                : Optional.empty();
    }

    @Nullable
    CompiledCoupling link() {
        return link;
    }

    /** The link that training goes through: a greedy layer is ignored. */
    public @Nullable CompiledCoupling trainingLink() {
        return pipeline.coupling() instanceof LayerCoupling layer && !layer.selfSupervised() ? null : link;
    }

    /** For an encoder that goes by cost. */
    public CodeChooser chooser() {
        CostEncoder encoder = (CostEncoder) pipeline.encoder();
        if (encoder instanceof ThermalEncoder thermal && thermal.lacksTemperature()) {
            if (!state.learned().containsKey(TEMPERATURE)) {
                throw new InputException(
                        "pipeline.encoder",
                        "has no temperature, and the model was not trained to find one; give it one, such as beta");
            }
            encoder = thermal.at(learned(state, TEMPERATURE).get(0, 0));
        }
        return new CodeChooser(
                encoder, CompiledBranch.tuples(compiledBranches), encoder.seesKernel() ? trainingLink() : null);
    }

    /** Gives each branch its shares of a row with these codes, after the coupling that training goes through. */
    public void scatter(int[] codes, CompiledCoupling.Shares shares) {
        CompiledCoupling.scatterThrough(trainingLink(), codes, shares);
    }

    /** From a tuple of codes to a tuple of received codes. */
    TransitionOperator joint() {
        return link == null
                ? CompiledBranch.together(compiledBranches)
                : link.joint().then(CompiledBranch.together(compiledBranches));
    }

    /** Whether the tuples, as sent and as received, are few enough to list. */
    boolean isListable() {
        double most = 1;
        for (CompiledBranch compiledBranch : compiledBranches) {
            most *= Math.max(
                    compiledBranch.chain().inputs(), compiledBranch.chain().outputs());
        }
        return compiledBranches.size() == 1 || most <= CompiledCoupling.MOST_TUPLES;
    }

    synchronized PipelineOnData on(Dataset data) {
        if (bound == null || !bound.data().equals(data)) {
            bound = PipelineOnData.of(this, data);
        }
        return bound;
    }

    @Override
    public Lattice receiver(int branch) {
        return compiledBranches.get(branch).receiver();
    }

    @Override
    public void checkTrained() {
        if (pipeline.coupling() instanceof LayerCoupling && !LayerInputs.isFitted(state)) {
            throw new InputException(
                    "pipeline.coupling", "a layer needs training, and the model has none; train a model with it");
        }
    }

    @Override
    public void check(Dataset data) {
        StageChecks.checkRows(pipeline, compiledBranches, data);
        StageChecks.checkLearned(pipeline, compiledBranches, state);
        if (pipeline.encoder() instanceof TableEncoder) {
            EncoderTable.check(state, data);
        }
    }

    @Override
    public Encoded encode(Dataset data, Block block, long seed) {
        PipelineOnData on = on(data);
        return on.encoded(
                compiledBranches, block, on.presenting(pipeline.encoder(), seed).codes(block));
    }

    @Override
    public double[] probabilities(Dataset data, long row, int branch) {
        Block block = data.blocks().get((int) (row / Block.ROWS));
        BlockEncoder coder = on(data).coder();
        int r = (int) (row % Block.ROWS);
        double[] probabilities = new double[compiledBranches.get(branch).chain().inputs()];
        if (!coder.isHard()) {
            return Arrays.copyOf(coder.posterior(block, r).branch(branch), probabilities.length);
        }
        int code = coder.codes(block)[branch][r];
        Arrays.setAll(probabilities, k -> k == code ? 1 : 0);
        return probabilities;
    }

    @Override
    public double[] neighbourhood(int branch, int code) {
        return compiledBranches.get(branch).chain().row(code);
    }

    @Override
    public double[] neighbourhood(int branch, int[] codes) {
        TransitionOperator kernels = compiledBranches.get(branch).chain();
        double[] sent = new double[kernels.inputs()];
        CompiledCoupling.scatterThrough(link, codes, (b, code, probability) -> {
            if (b == branch) {
                sent[code] += probability;
            }
        });
        return kernels.push(sent);
    }

    @Override
    public int[] blocks(Dataset data) {
        return pipeline.encoder() instanceof TableEncoder
                ? TiedCodes.of(this, on(data)).ofCode()
                : new int[0];
    }

    @Override
    public int[] transmit(int[] codes, RandomGenerator random) {
        int[] sent = link != null && BlockEncoder.complete(codes) ? link.draw(codes, random) : codes;
        int[] received = new int[codes.length];
        Arrays.setAll(
                received,
                b -> sent[b] < 0 ? -1 : compiledBranches.get(b).chain().draw(sent[b], random));
        return received;
    }

    @Override
    public Step centroids(Dataset data, long seed) {
        return centroids(data, seed, false);
    }

    /** The same, first giving the cells better codes for the kernels if asked to. */
    public Step centroids(Dataset data, long seed, boolean reassign) {
        return BatchEpoch.step(this, data, seed, reassign);
    }

    @Override
    public Map<String, Double> metrics(Dataset data, long seed) {
        StageChecks.checkResidence(pipeline, compiledBranches, data);
        return new StandardMetrics(this, on(data), seed).all();
    }

    @Override
    public List<String> notes(Dataset data) {
        return StandardMetrics.notes(this, data);
    }

    @Override
    public void checkSampling(Dataset data) {
        ChainSampler.check(this, data);
    }

    @Override
    public Sampler sampler(Dataset data) {
        return new ChainSampler(this, data);
    }
}
