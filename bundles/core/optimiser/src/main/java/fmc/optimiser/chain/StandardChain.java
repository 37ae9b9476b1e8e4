package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.train.CheapestCodes;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.api.train.Sampler;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.compute.channel.TransitionOperator;
import fmc.optimiser.costs.Lazy;
import fmc.optimiser.encoding.BeamEncoder;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.epoch.BatchEpoch;
import fmc.optimiser.epoch.JointRefit;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.epoch.RotationStep;
import fmc.optimiser.metrics.StandardMetrics;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.CouplingFamily;
import fmc.optimiser.pipeline.LayerInputs;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trainer's {@link FoldedChain}. It checks and compiles a pipeline, and hands the work on rows to
 * {@link BatchEpoch}, {@link StandardMetrics} and {@link ChainSampler}, none of which calls back.
 */
public final class StandardChain implements FoldedChain, Serializable {
    private static final long serialVersionUID = 1;
    private final List<String> columns;
    private final PipelineStages stages;
    private final CompiledPipeline compiled;
    private final Supplier<List<Matrix>> summands = new Lazy<>(this::widenedCodebooks);
    private @Nullable PipelineOnData lastBound;

    public StandardChain(Pipeline pipeline, State state, List<String> columns) {
        this.columns = columns;
        stages = PipelineStages.of(pipeline, columns);
        stages.checkCodebooks(state);
        CompiledCoupling coupling = stages.couplingFamily()
                .compile(state, layer -> higherCodes(layer, state))
                .orElse(null);
        compiled = new CompiledPipeline(
                pipeline,
                state,
                stages.couplingFamily().inState(stages.branches(), state),
                coupling,
                stages.couplingFamily().actsInTraining() ? coupling : null,
                stages.couplingFamily() instanceof CouplingFamily.Added levels ? levels.searches(state) : null);
    }

    /** The chain of a fitted layer, from its part of the state of the branches below it. */
    public static StandardChain ofLayer(LayerInputs layer, State below) {
        State own = layer.higherState(below);
        return InputException.under(
                "pipeline.coupling", () -> new StandardChain(layer.coupling().pipeline(), own, layer.columns()));
    }

    /** The code that a layer gives to each tuple of the codes below it. */
    private static int[] higherCodes(LayerInputs layer, State below) {
        StandardChain higher = ofLayer(layer, below);
        Tuples above = higher.compiled.tuples();
        Dataset rows = layer.everyTuple();
        BlockEncoder blockEncoder = higher.bind(rows).blockEncoder();
        return rows.map(block -> blockEncoder.codes(block)).stream()
                .flatMapToInt(codes ->
                        IntStream.range(0, codes[0].length).map(r -> above.index(BlockEncoder.tuple(codes, r))))
                .toArray();
    }

    /** It is sent to other processes as what it was made from. */
    private Object writeReplace() {
        return new Parts(pipeline(), state(), columns);
    }

    private record Parts(Pipeline pipeline, State state, List<String> columns) implements Serializable {
        private Object readResolve() {
            return new StandardChain(pipeline, state, columns);
        }
    }

    @Override
    public Pipeline pipeline() {
        return compiled.pipeline();
    }

    @Override
    public State state() {
        return compiled.state();
    }

    @Override
    public FoldedChain rewired(Pipeline other) {
        return new StandardChain(other, state(), columns);
    }

    public CompiledPipeline compiled() {
        return compiled;
    }

    /** What the layer above these branches sees of them, if there is one. */
    public Optional<LayerInputs> layer() {
        return stages.couplingFamily().layer();
    }

    /** The last binding is kept, as it holds the searches, and callers ask about one data set many times. */
    private synchronized PipelineOnData bind(Dataset data) {
        if (lastBound == null || !lastBound.data().equals(data)) {
            lastBound = PipelineOnData.of(compiled, stages.encoderFamily(), data);
        }
        return lastBound;
    }

    /** The pipeline at work on some rows, made once in each process that holds any of them. */
    public Recipe<PipelineOnData> onData(Dataset data) {
        return () -> bind(data);
    }

    @Override
    public Lattice receiver(int branch) {
        return compiled.branches().get(branch).receiver();
    }

    @Override
    public Matrix summands(int branch) {
        return summands.get().get(branch);
    }

    private List<Matrix> widenedCodebooks() {
        return IntStream.range(0, compiled.branches().size())
                .mapToObj(b -> compiled.branches()
                        .get(b)
                        .columns()
                        .widened(state().codebooks().get(b), columns.size(), Runner.serial()))
                .toList();
    }

    @Override
    public void checkTrained() {
        stages.couplingFamily().checkTrained(state());
    }

    @Override
    public void check(Dataset data) {
        stages.checkRows(data);
        stages.encoderFamily().checkLearned(compiled, data);
    }

    @Override
    public Encoded encode(Dataset data, Block block, long seed) {
        return bind(data).encode(block, seed);
    }

    @Override
    public List<CheapestCodes> cheapest(Dataset data, Block block, int count) {
        if (bind(data).blockEncoder() instanceof BeamEncoder beam) {
            return List.of(beam.cheapest(block, count));
        }
        return new CodeRanker(bind(data)).cheapest(block, count);
    }

    @Override
    public double[] probabilities(Dataset data, long row, int branch) {
        Block block = data.blocks().get((int) (row / Block.ROWS));
        BlockEncoder blockEncoder = bind(data).blockEncoder();
        int r = (int) (row % Block.ROWS);
        double[] probabilities =
                new double[compiled.branches().get(branch).kernels().inputs()];
        if (!blockEncoder.isHard()) {
            return Arrays.copyOf(blockEncoder.posterior(block, r).branch(branch), probabilities.length);
        }
        int code = blockEncoder.codes(block)[branch][r];
        Arrays.setAll(probabilities, k -> k == code ? 1 : 0);
        return probabilities;
    }

    @Override
    public double[] neighbourhood(int branch, int code) {
        return compiled.branches().get(branch).kernels().row(code);
    }

    @Override
    public double[] neighbourhood(int branch, int[] codes) {
        TransitionOperator kernels = compiled.branches().get(branch).kernels();
        double[] sent = new double[kernels.inputs()];
        CompiledCoupling.scatterThrough(compiled.coupling(), codes, (b, code, probability) -> {
            if (b == branch) {
                sent[code] += probability;
            }
        });
        return kernels.push(sent);
    }

    @Override
    public int[] blocks(Dataset data) {
        return stages.encoderFamily().interchangeableCodes(compiled, data);
    }

    @Override
    public int[] transmit(int[] codes, RandomGenerator random) {
        CompiledCoupling coupling = compiled.coupling();
        int[] sent = coupling != null && CompiledCoupling.isComplete(codes) ? coupling.draw(codes, random) : codes;
        int[] received = new int[codes.length];
        Arrays.setAll(
                received,
                b -> sent[b] < 0 ? -1 : compiled.branches().get(b).kernels().draw(sent[b], random));
        return received;
    }

    @Override
    public Step centroids(Dataset data, long seed) {
        return centroids(data, seed, false, 1);
    }

    /** The same, first giving the cells better codes for the kernels if asked to. The vectors and any rotation go so many times the best way. */
    public Step centroids(Dataset data, long seed, boolean reassign, double overshoot) {
        if (compiled.residual() != null) {
            return JointRefit.step(onData(data));
        }
        Step step = BatchEpoch.step(onData(data), seed, reassign);
        Step turned = stages.couplingFamily() instanceof CouplingFamily.Rotated
                ? RotationStep.after(step, onData(data), seed, overshoot)
                : step;
        return overshoot == 1
                ? turned
                : new Step(beyond(turned.state(), step.state(), overshoot), step.measures(), step.objective());
    }

    /**
     * Over-relaxation. With the codes held the error is a parabola about the centroids, so any step short of twice the way lowers it. The
     * way is measured before any rotation, whose own change to the vectors is no part of it.
     */
    private State beyond(State reached, State centroids, double overshoot) {
        List<Matrix> moved = reached.codebooks().stream().map(Matrix::copy).toList();
        for (int b = 0; b < moved.size(); b++) {
            double[] from = state().codebooks().get(b).values();
            double[] to = centroids.codebooks().get(b).values();
            double[] values = moved.get(b).values();
            for (int i = 0; i < values.length; i++) {
                values[i] += (overshoot - 1) * (to[i] - from[i]);
            }
        }
        return reached.withCodebooks(moved);
    }

    @Override
    public Map<String, Double> metrics(Dataset data, long seed) {
        stages.checkResidence(data);
        return new StandardMetrics(onData(data), seed).all();
    }

    @Override
    public List<String> notes(Dataset data) {
        return StandardMetrics.notes(compiled, data);
    }

    @Override
    public void checkSampling(Dataset data) {
        ChainSampler.check(compiled, data, onData(data));
    }

    @Override
    public Sampler sampler(Dataset data) {
        return new ChainSampler(compiled, data, onData(data));
    }
}
