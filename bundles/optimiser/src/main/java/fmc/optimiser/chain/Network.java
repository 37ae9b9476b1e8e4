package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.FreeEnergyEncoder;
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
import fmc.compute.Coverage;
import fmc.optimiser.measure.Cells;
import fmc.optimiser.measure.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pipeline with its codebooks. */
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
        for (int b = 0; b < limbs.size(); b++) {
            Limb limb = limbs.get(b);
            Matrix codebook = state.codebooks().get(b);
            if (codebook.rows() != limb.chain().outputs()
                    || codebook.columns() != limb.view().columns().size()) {
                throw new InputException(
                        limb.path(),
                        "needs " + limb.chain().outputs() + " reference vectors of "
                                + limb.view().columns().size() + " columns, and the model has a " + codebook
                                + "; keep the lattice, and use kernels with as many outputs as in training");
            }
        }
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
        Sweep.scatter(trainingLink(), codes, shares);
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
    public void check(Dataset data) {
        Rules.checkRows(pipeline, limbs, data);
        Rules.checkLearned(pipeline, limbs, state);
        if (pipeline.encoder() instanceof TableEncoder
                && !Rules.hasFingerprint(data, learned(state, Rules.TABLE_ROWS))) {
            throw new InputException(
                    "a \"table\" encoder knows only the rows that it was trained on, in their order; give those, or train with an encoder such as \"minimum-distortion\"");
        }
    }

    @Override
    public Encoded encode(Dataset data, Block block, long seed) {
        Bound on = on(data);
        int[][] codes = on.presenting(pipeline.encoder(), seed).codes(block);
        int[][] nearest = new int[limbs.size()][];
        double[] distances = new double[block.rows()];
        boolean[] coded = new boolean[block.rows()];
        for (int b = 0; b < nearest.length; b++) {
            Block part = limbs.get(b).view().of(block);
            nearest[b] = on.squared().get(b).nearest().winners(part).clone();
            codes[b] = codes[b].clone();
            on.squared().get(b).targets(false).addCosts(part, nearest[b], distances);
            for (int r = 0; r < coded.length; r++) {
                coded[r] |= nearest[b][r] >= 0;
            }
        }
        for (int r = 0; r < coded.length; r++) {
            distances[r] = coded[r] ? Math.sqrt(distances[r]) : Double.NaN;
        }
        return new Encoded(codes, nearest, distances);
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
        Sweep.scatter(link, codes, (b, code, probability) -> {
            if (b == branch) {
                sent[code] += probability;
            }
        });
        return kernels.push(sent);
    }

    @Override
    public int[] blocks(Dataset data) {
        return pipeline.encoder() instanceof TableEncoder
                ? Blocks.of(this, on(data)).ofCode()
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
        Bound on = on(data);
        Sweep.Totals totals = data.reduce(() -> epoch(data, seed));
        List<Matrix> codebooks = new ArrayList<>();
        double distortion = 0;
        for (Tally tally : totals.inOrder()) {
            distortion += tally.distortion();
            int b = codebooks.size();
            codebooks.add(reassign && !limbs.get(b).chain().isIdentity() ? tally.reassigned() : revived(on, b, tally));
        }
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("distortion", distortion);
        double objective = distortion;
        if (pipeline.encoder() instanceof FreeEnergyEncoder
                && !on.presenting(pipeline.encoder(), seed).isHard()) {
            objective = totals.freeEnergy / Coverage.of(data).weight();
            measures.put("freeEnergy", objective);
        }
        return new Step(state.withCodebooks(codebooks), measures, objective);
    }

    private Sweep epoch(Dataset data, long seed) {
        Bound on = on(data);
        return new Sweep(
                on.presenting(pipeline.encoder(), seed), limbs, Sweep.every(on.measures()), trainingLink(), null);
    }

    /** The centroids, with empty codes moved to badly served rows. Behind a kernel, unused codes are correct. */
    private Matrix revived(Bound on, int branch, Tally tally) {
        Matrix centroids = tally.centroids();
        if (!limbs.get(branch).chain().isIdentity()
                || trainingLink() != null
                || !on.coder().isHard()) {
            return centroids;
        }
        double[] masses = tally.masses();
        int[] empty =
                IntStream.range(0, masses.length).filter(k -> masses[k] == 0).toArray();
        if (empty.length > 0) {
            Dataset data = on.data();
            List<Cells.Worst> worst = Cells.worst(
                    pipeline.error(),
                    centroids,
                    on.parts().get(branch),
                    empty.length,
                    () -> on(data).measures().get(branch));
            for (int i = 0; i < worst.size(); i++) {
                centroids.setRow(empty[i], worst.get(i).row());
            }
        }
        return centroids;
    }

    /** The share of the rows' weight that each tuple of codes has. */
    public double[] histogram(Dataset data) {
        double[] masses = data.sum(
                (int) Limb.tuples(limbs).count(),
                (sums, block) -> RoundTrips.members(this, data, block).addMassesTo(sums));
        double total = Arrays.stream(masses).sum();
        if (total == 0) {
            throw new InputException(
                    "pipeline.coupling",
                    "no row has a value in every branch, so the layer has nothing to learn from; change the branches' columns");
        }
        return Arrays.stream(masses).map(mass -> mass / total).toArray();
    }

    @Override
    public Map<String, Double> metrics(Dataset data, long seed) {
        Rules.checkResidence(pipeline, data);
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
