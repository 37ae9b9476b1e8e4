package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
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

/** A layer's view of the branches below it, and its part of their state. */
public record LayerInputs(LayerCoupling coupling, List<CompiledBranch> compiledBranches) {
    private static final String HISTOGRAM = "layer.histogram";
    private static final String CODEBOOK = "layer.codebook.";
    private static final String LEARNED = "layer.learned.";

    public LayerInputs {
        for (CompiledBranch compiledBranch : compiledBranches) {
            if (compiledBranch.branch().lattice().coordinates().isEmpty()) {
                throw new InputException(
                        compiledBranch.path() + ".lattice",
                        "a layer quantises positions, and these codes have none; use a grid or hex lattice");
            }
        }
        if (!(coupling.pipeline().encoder() instanceof CostEncoder)) {
            throw new InputException(
                    "pipeline.coupling.pipeline.encoder",
                    "a layer is trained by batch; use \"minimum-distortion\" or \"nearest\"");
        }
        double most = Math.max(
                CompiledBranch.tuples(compiledBranches).count(),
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
        return CompiledBranch.tuples(compiledBranches);
    }

    /** The higher pipeline's columns. */
    public List<String> columns() {
        return compiledBranches.stream()
                .flatMap(compiledBranch -> compiledBranch.branch().lattice().coordinates().stream()
                        .map(name -> compiledBranch.branch().name() + "." + name))
                .toList();
    }

    /** The joined positions of the tuples in use, weighted by a histogram. */
    public Dataset rows(double[] histogram, Runner runner) {
        int[] used = IntStream.range(0, histogram.length)
                .filter(tuple -> histogram[tuple] > 0)
                .toArray();
        double[][][] positions = compiledBranches.stream()
                .map(compiledBranch -> compiledBranch.branch().lattice())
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

    /** The higher code of every tuple. */
    int[] encodeAll(CompiledPipeline higher) {
        double[] all = new double[(int) tuples().count()];
        Arrays.fill(all, 1);
        Tuples above = CompiledBranch.tuples(higher.compiledBranches());
        Dataset rows = rows(all, Runner.serial());
        BlockEncoder coder = higher.on(rows).coder();
        return rows.map(block -> coder.codes(block)).stream()
                .flatMapToInt(codes ->
                        IntStream.range(0, codes[0].length).map(r -> above.index(BlockEncoder.tuple(codes, r))))
                .toArray();
    }

    /** The share of the rows' weight that each tuple of a network's codes has. */
    public static double[] histogram(CompiledPipeline lower, Dataset data) {
        Tuples tuples = CompiledBranch.tuples(lower.compiledBranches());
        double[] masses = data.sum(
                (int) tuples.count(),
                (sums, block) -> lower.on(data).list(tuples, block, (row, tuple, weight) -> sums[tuple] += weight));
        double total = Arrays.stream(masses).sum();
        if (total == 0) {
            throw new InputException(
                    "pipeline.coupling",
                    "no row has a value in every branch, so the layer has nothing to learn from; change the branches' columns");
        }
        return Arrays.stream(masses).map(mass -> mass / total).toArray();
    }

    static boolean isFitted(State state) {
        return state.learned().containsKey(HISTOGRAM);
    }

    static double[] histogram(State state) {
        return Objects.requireNonNull(state.learned().get(HISTOGRAM)).values();
    }

    public CompiledPipeline higher(State state) {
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
        return InputException.under(
                "pipeline.coupling",
                () -> new CompiledPipeline(coupling.pipeline(), new State(codebooks, learned), columns()));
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
