package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.State;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The rows that a higher layer is trained on, which are the joined lattice positions of the codes below it, and the
 * layer's part of the state.
 */
public record LayerInputs(LayerCoupling coupling, List<CompiledBranch> branches) {
    private static final String HISTOGRAM = "layer.histogram";
    private static final String CODEBOOK = "layer.codebook.";
    private static final String LEARNED = "layer.learned.";

    public LayerInputs {
        for (CompiledBranch branch : branches) {
            if (branch.stages().lattice().coordinates().isEmpty()) {
                throw new InputException(
                        branch.path() + ".lattice",
                        "a layer quantises positions, and these codes have none; use a grid or hex lattice");
            }
        }
        if (!coupling.pipeline().encodesByCost()) {
            throw new InputException(
                    "pipeline.coupling.pipeline.encoder",
                    "a layer is trained by batch; use \"minimum-distortion\" or \"nearest\"");
        }
        double most = Math.max(
                CompiledBranch.tuples(branches).count(),
                Tuples.of(coupling.pipeline().lattices()).count());
        if (most > CompiledCoupling.MOST_TUPLES) {
            throw new InputException(
                    "pipeline.coupling",
                    String.format(
                            Locale.ROOT,
                            "a layer lists every tuple of codes, and there are %,.0f, past the limit of %,d; use fewer or smaller branches",
                            most,
                            CompiledCoupling.MOST_TUPLES));
        }
    }

    Tuples tuples() {
        return CompiledBranch.tuples(branches);
    }

    /** The higher pipeline's columns. */
    public List<String> columns() {
        return branches.stream()
                .flatMap(branch -> branch.stages().lattice().coordinates().stream()
                        .map(name -> branch.stages().name() + "." + name))
                .toList();
    }

    /** The joined positions of the tuples in use, weighted by a histogram. */
    public Dataset rows(double[] histogram, Runner runner) {
        int[] used = IntStream.range(0, histogram.length)
                .filter(tuple -> histogram[tuple] > 0)
                .toArray();
        double[][][] positions = branches.stream()
                .map(branch -> branch.stages().lattice())
                .map(lattice -> IntStream.range(0, lattice.size())
                        .mapToObj(lattice::position)
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        Tuples tuples = tuples();
        Matrix rows = new Matrix(used.length, columns().size());
        int at = 0;
        for (int tuple : used) {
            int[] codes = tuples.codes(tuple);
            for (int b = 0; b < codes.length; b++) {
                for (double coordinate : positions[b][codes[b]]) {
                    rows.values()[at++] = coordinate;
                }
            }
        }
        return new Dataset(
                columns(),
                Block.split(
                        rows,
                        Arrays.stream(used)
                                .mapToDouble(tuple -> histogram[tuple])
                                .toArray()),
                runner);
    }

    /** The joined positions of all the tuples, in order. */
    public Dataset everyTuple() {
        double[] all = new double[(int) tuples().count()];
        Arrays.fill(all, 1);
        return rows(all, Runner.serial());
    }

    static boolean isFitted(State state) {
        return state.learned().containsKey(HISTOGRAM);
    }

    static double[] histogram(State state) {
        return Objects.requireNonNull(state.learned().get(HISTOGRAM)).values();
    }

    /** The higher pipeline's own state, taken from that of the branches below it. */
    public State higherState(State state) {
        List<Matrix> codebooks = IntStream.range(
                        0, coupling.pipeline().branches().size())
                .mapToObj(b -> Objects.requireNonNull(state.learned().get(CODEBOOK + b)))
                .toList();
        Map<String, Matrix> learned = new TreeMap<>();
        state.learned().forEach((name, array) -> {
            if (name.startsWith(LEARNED)) {
                learned.put(name.substring(LEARNED.length()), array);
            }
        });
        return new State(codebooks, learned);
    }

    /** A state with this layer's part replaced. */
    public static State store(State state, double[] histogram, State higher) {
        State stored = state.with(HISTOGRAM, new Matrix(1, histogram.length, histogram));
        for (int b = 0; b < higher.codebooks().size(); b++) {
            stored = stored.with(CODEBOOK + b, higher.codebooks().get(b));
        }
        for (Map.Entry<String, Matrix> entry : higher.learned().entrySet()) {
            stored = stored.with(LEARNED + entry.getKey(), entry.getValue());
        }
        return stored;
    }
}
