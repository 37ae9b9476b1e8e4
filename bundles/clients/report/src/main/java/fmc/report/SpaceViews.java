package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For one or two columns: the codes, the mesh and the cells over the data. */
final class SpaceViews {
    /** Dots are rounded to this many steps an axis and sorted, so the page has neither their digits nor their order. */
    private static final int STEPS = 1000;

    private static final int MOST_DOTS = 5000;
    private static final int MOST_BINNED = 25_000;
    private static final int MOST_CODES = 20_000;
    private static final int MOST_FRAMES = 100;

    private final ChartInput input;
    private final boolean inDataUnits;
    private final RowSample sample;
    private final double[] low;
    private final double[] high;
    private final JsonObject space = new JsonObject();

    private SpaceViews(ChartInput input) {
        this.input = input;
        ChartInput.Rows rows = input.rows();
        int width = input.columns().size();
        inDataUnits = input.inDataUnits()
                && (rows == null || rows.raw().columns().equals(input.columns()))
                && IntStream.range(0, input.codebooks().size()).allMatch(this::keepsItsColumns);
        sample = rows == null
                ? new RowSample(List.of(), new double[0], false)
                : RowSample.of(
                        inDataUnits ? rows.raw() : rows.transformed(),
                        width == 1 && input.groups() != null ? MOST_BINNED : MOST_DOTS);
        low = new double[width];
        high = new double[width];
        Arrays.fill(low, Double.POSITIVE_INFINITY);
        Arrays.fill(high, Double.NEGATIVE_INFINITY);
    }

    static void add(ChartInput input, JsonObject views) {
        List<Branch> branches = input.chain().pipeline().branches();
        int seen = branches.stream()
                .mapToInt(b -> b.columnsIn(input.columns()).length)
                .sum();
        long covered = branches.stream()
                .flatMapToInt(b -> Arrays.stream(b.columnsIn(input.columns())))
                .distinct()
                .count();
        // A column with no values gives no axis.
        boolean valued = input.codebooks().stream()
                .allMatch(codebook -> Arrays.stream(codebook.vectors().row(0)).noneMatch(Double::isNaN));
        if (valued
                && !input.chain().pipeline().decodesByAdding()
                && seen == covered
                && seen == input.columns().size()
                && tuples(input).count() <= MOST_CODES) {
            views.add("space", new SpaceViews(input).space());
        }
    }

    private int[] columnsOf(int branch) {
        return input.chain().pipeline().branches().get(branch).columnsIn(input.columns());
    }

    private boolean keepsItsColumns(int branch) {
        return input.chain()
                .pipeline()
                .branches()
                .get(branch)
                .namesIn(input.columns())
                .equals(input.codebooks().get(branch).columns());
    }

    private JsonObject space() {
        double[][] codes = codes();
        Stream.concat(Arrays.stream(codes), sample.rows().stream()).forEach(point -> {
            Arrays.setAll(low, c -> Math.min(low[c], point[c]));
            Arrays.setAll(high, c -> Math.max(high[c], point[c]));
        });
        for (int c = 0; c < low.length; c++) {
            double margin = low[c] < high[c] ? 0 : low[c] == 0 ? 0.5 : Math.abs(low[c]) / 2;
            // Rounded outwards, the bounds do not give away the extreme rows' digits.
            double unit = Math.pow(10, Math.floor(Math.log10(high[c] - low[c] + 2 * margin)) - 2);
            low[c] = unit * Math.floor((low[c] - margin) / unit);
            high[c] = unit * Math.ceil((high[c] + margin) / unit);
        }
        JsonArray points = new JsonArray();
        for (double[] code : codes) {
            points.add(ChartJson.exact(code));
        }
        space.add("columns", ChartJson.texts(input.titled(input.columns())));
        space.addProperty("inDataUnits", inDataUnits);
        space.add("low", ChartJson.exact(low));
        space.add("high", ChartJson.exact(high));
        space.add("codes", points);
        space.add("mesh", ChartJson.whole(mesh()));
        space.addProperty("steps", STEPS);
        addReplay();
        space.addProperty("shown", sample.rows().size());
        space.addProperty("drawn", sample.drawn());
        if (!sample.rows().isEmpty()) {
            if (low.length == 1) {
                addDensities(codes);
            } else {
                addDots();
            }
        }
        if (input.rows() != null && input.groups() != null) {
            UnaryOperator<Dataset> transform = inDataUnits ? input.rows().transform() : UnaryOperator.identity();
            CellRaster.add(input.chain(), input.rows().transformed(), transform, low, high, space);
        }
        return space;
    }

    private static Tuples tuples(ChartInput input) {
        return new Tuples(
                input.codebooks().stream().mapToInt(c -> c.vectors().rows()).toArray());
    }

    /** A point for each tuple of reference vectors. */
    private double[][] codes() {
        Tuples tuples = tuples(input);
        double[][] points = new double[(int) tuples.count()][low.length];
        for (int b = 0; b < input.codebooks().size(); b++) {
            Matrix vectors = inDataUnits
                    ? input.codebooks().get(b).vectors()
                    : input.chain().state().codebooks().get(b);
            int[] columns = columnsOf(b);
            for (int t = 0; t < points.length; t++) {
                for (int c = 0; c < columns.length; c++) {
                    points[t][columns[c]] = vectors.get(tuples.codes(t)[b], c);
                }
            }
        }
        return points;
    }

    /** Two branches' tuples would only give a grid, which hides the cells. */
    private int[] mesh() {
        return input.codebooks().size() == 1
                ? Neighbours.mesh(input.codebooks().get(0).lattice())
                : new int[0];
    }

    /**
     * Adds the codebooks of earlier epochs, for replaying training. The last frame is empty, and stands for the final
     * codebook.
     */
    private void addReplay() {
        int last = input.training().history().size();
        // Supervision adds columns to the codebooks of training.
        List<ChartInput.Snapshot> frames = input.training().frames().stream()
                .filter(frame -> frame.epoch() < last && frame.codebook().columns() == low.length)
                .toList();
        if (frames.isEmpty()) {
            return;
        }
        JsonArray replay = new JsonArray();
        for (int f : ChartJson.evenlySpaced(frames.size(), MOST_FRAMES)) {
            Matrix codebook = frames.get(f).codebook();
            double[][] codes = (inDataUnits ? input.toDataUnits().apply(codebook) : codebook).toRows();
            replay.add(frame(
                    frames.get(f).epoch(),
                    Arrays.stream(codes)
                            .flatMapToInt(code -> IntStream.range(0, low.length).map(c -> step(code, c)))
                            .toArray()));
        }
        replay.add(frame(last, new int[0]));
        space.add("film", replay);
    }

    private static JsonObject frame(int epoch, int[] places) {
        JsonObject frame = new JsonObject();
        frame.addProperty("epoch", epoch);
        frame.add("places", ChartJson.whole(places));
        return frame;
    }

    private void addDots() {
        double heaviest = Arrays.stream(sample.weights()).max().orElseThrow();
        Map<Integer, Double> dots = new TreeMap<>();
        for (int r = 0; r < sample.rows().size(); r++) {
            double[] row = sample.rows().get(r);
            dots.merge(step(row, 0) * (STEPS + 1) + step(row, 1), sample.weights()[r] / heaviest, Math::max);
        }
        JsonArray flat = new JsonArray();
        dots.forEach((place, weight) -> flat.addAll(
                ChartJson.whole(new int[] {place / (STEPS + 1), place % (STEPS + 1), (int) Math.ceil(10 * weight)})));
        space.add("dots", flat);
    }

    private int step(double[] row, int column) {
        return (int) Math.round(STEPS * (row[column] - low[column]) / (high[column] - low[column]));
    }

    /** The law of code density is about a squared error, and about codes that no channel or continuum draws together. */
    private static boolean followsAPowerLaw(Pipeline pipeline) {
        Branch branch = pipeline.branches().get(0);
        return pipeline.encodesByCost()
                && pipeline.error() instanceof SquaredError
                && branch.lattice().inherentKernels().isEmpty()
                && branch.kernels().stream().noneMatch(ChannelKernel.class::isInstance);
    }

    private void addDensities(double[][] codes) {
        int bins = (int) Math.min(100, Math.ceil(2 * Math.sqrt(sample.rows().size())));
        double[] edges = new double[bins + 1];
        Arrays.setAll(edges, i -> i == bins ? high[0] : low[0] + (high[0] - low[0]) * i / bins);
        space.add("histogram", ChartJson.rounded(sample.shares(edges)));
        double[] sorted = Arrays.stream(codes)
                .mapToDouble(code -> code[0])
                .sorted()
                .distinct()
                .toArray();
        if (sorted.length > 2 && followsAPowerLaw(input.chain().pipeline())) {
            space.add("between", ChartJson.rounded(sample.shares(sorted)));
        }
    }
}
