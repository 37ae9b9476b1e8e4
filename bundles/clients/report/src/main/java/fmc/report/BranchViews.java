package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.chain.Axis;
import fmc.api.chain.Branch;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.codes.Codebook;
import fmc.contracts.charts.ChartInput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;

/** What the maps show of one branch's reference vectors. */
final class BranchViews {
    /** Over all branches, the most codes to draw. */
    private static final int MOST_CODES = 40_000;

    /** Over all branches, the most values in the planes, and again in the vectors. */
    private static final int MOST_VALUES = 400_000;

    private static final int MOST_COLUMNS = 12_288;

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** Numbers come first, by value, and then other names. */
    private static final Comparator<String> CLASS_ORDER = Comparator.<String>comparingDouble(
                    name -> NUMBER.matcher(name).matches() ? Double.parseDouble(name) : Double.POSITIVE_INFINITY)
            .thenComparing(Comparator.naturalOrder());

    private BranchViews() {}

    static JsonObject of(ChartInput input, int b, int branches) {
        Codebook own = input.codebooks().get(b);
        Codebook codebook = new Codebook(input.titled(own.columns()), own.vectors(), own.lattice(), own.labels());
        Branch branch = input.chain().pipeline().branches().get(b);
        int size = codebook.vectors().rows();
        int width = codebook.columns().size();
        JsonObject views = new JsonObject();
        views.addProperty("name", branch.name());
        views.addProperty("sent", branch.lattice().size());
        views.addProperty("size", size);
        views.addProperty("width", width);
        if (input.chain().pipeline().decodesByAdding()) {
            views.addProperty("summand", true);
        }

        // A live frame is sent many times, so it carries less.
        int budget = MOST_VALUES / branches / (input.isLive() ? 8 : 1);
        List<FieldPlane> fields = FieldViews.planes(own);
        if (!fields.isEmpty()) {
            views.add("fields", FieldViews.of(own, fields, thinned(own.lattice(), FieldViews.MOST_CODES), 2 * budget));
        }
        // The script draws a small image from its columns, in colour. Other fields need no more than their pictures.
        boolean pictured = !fields.isEmpty()
                && (width > MOST_COLUMNS || !fields.get(0).field().coordinates().isEmpty());
        boolean sparse = HeaviestColumns.suit(input);
        if (sparse) {
            views.add("heaviest", HeaviestColumns.of(input, codebook));
        }
        int columns = pictured || sparse ? 0 : Math.min(width, MOST_COLUMNS / branches);
        views.add(
                "vectors",
                packed(codebook, thinned(codebook.lattice(), Math.max(1, budget / Math.max(1, columns))), columns));
        boolean mapped = size <= MOST_CODES / branches;
        views.addProperty("mapped", mapped);
        if (!mapped) {
            return views;
        }
        if ((long) size * columns > budget) {
            views.add("planes", packed(codebook, ChartJson.evenlySpaced(size, size), Math.max(1, budget / size)));
        }
        Matrix transformed = input.chain().state().codebooks().get(b);
        if (fields.isEmpty() && own.columns().equals(branch.namesIn(input.columns()))) {
            ColourScales.add(input, b, Math.min(columns, Math.max(1, budget / size)), views);
        }
        addPositions(codebook.lattice(), views);
        int[] pairs = Neighbours.pairs(codebook.lattice());
        if (pairs.length > 0) {
            views.add("heights", ChartJson.rounded(uMatrix(transformed, pairs)));
        }
        if (input.groups() != null) {
            views.add("counts", ChartJson.whole(input.groups().counts(b)));
            views.add("weights", ChartJson.rounded(input.groups().weights(b)));
        }
        if (!codebook.labels().isEmpty()) {
            List<String> classes =
                    codebook.labels().stream().distinct().sorted(CLASS_ORDER).toList();
            int[] labels = new int[size];
            for (int k = 0; k < size; k++) {
                labels[k] = Collections.binarySearch(classes, codebook.labels().get(k), CLASS_ORDER);
            }
            views.add("classes", ChartJson.texts(classes));
            views.add("labels", ChartJson.whole(labels));
            views.add("purities", ChartJson.rounded(input.purities().get(b)));
        }
        if (input.clusters().length > 0) {
            views.add("clusters", ChartJson.whole(input.clusters()));
            views.add("clusterNames", ChartJson.texts(input.clusterNames()));
        }
        return views;
    }

    static double[] normalised(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        return Arrays.stream(values)
                .map(value -> (value - range.getMin()) / (range.getMax() - range.getMin()))
                .toArray();
    }

    /**
     * Chooses at most so many codes, evenly spaced. Those of a two-dimensional map are whole rows and columns, so that
     * they still form a map.
     */
    private static int[] thinned(Lattice lattice, int most) {
        if (lattice.size() <= most
                || !(lattice instanceof RegularLattice regular)
                || regular.axes().size() != 2) {
            return ChartJson.evenlySpaced(lattice.size(), most);
        }
        int down = regular.axes().get(0).size();
        int across = regular.axes().get(1).size();
        int[] rows = ChartJson.evenlySpaced(down, (int)
                Math.max(1, Math.min(most, Math.sqrt((double) most * down / across))));
        int[] columns = ChartJson.evenlySpaced(across, most / rows.length);
        return Arrays.stream(rows)
                .flatMap(row -> Arrays.stream(columns).map(column -> row * across + column))
                .toArray();
    }

    private static void addPositions(Lattice lattice, JsonObject views) {
        if (lattice instanceof RegularLattice regular) {
            JsonArray axes = new JsonArray();
            for (Axis axis : regular.axes()) {
                JsonObject json = new JsonObject();
                json.addProperty("name", axis.name());
                json.addProperty("size", axis.size());
                json.addProperty("wraps", axis.wraps());
                axes.add(json);
            }
            views.add("axes", axes);
            views.addProperty("staggered", regular.staggered());
        } else if (lattice.coordinates().size() == 2) {
            JsonArray positions = new JsonArray();
            for (int k = 0; k < lattice.size(); k++) {
                positions.add(ChartJson.rounded(lattice.position(k)));
            }
            views.add("coordinates", ChartJson.texts(lattice.coordinates()));
            views.add("positions", positions);
        }
    }

    /** The U-matrix: each vector's mean distance to those of its neighbours. */
    static double[] uMatrix(Matrix vectors, int[] pairs) {
        double[] uMatrix = new double[vectors.rows()];
        int[] neighbours = new int[vectors.rows()];
        for (int p = 0; p < pairs.length; p += 2) {
            double squared = 0;
            for (int c = 0; c < vectors.columns(); c++) {
                double gap = vectors.get(pairs[p], c) - vectors.get(pairs[p + 1], c);
                squared += gap * gap;
            }
            for (int end = p; end < p + 2; end++) {
                uMatrix[pairs[end]] += Math.sqrt(squared);
                neighbours[pairs[end]]++;
            }
        }
        for (int k = 0; k < uMatrix.length; k++) {
            uMatrix[k] /= neighbours[k];
        }
        return uMatrix;
    }

    /** The first columns of some vectors, as float32 offsets from a median, so that data far from zero keeps its detail. */
    private static JsonObject packed(Codebook codebook, int[] codes, int width) {
        Matrix vectors = codebook.vectors();
        int[] probes = ChartJson.evenlySpaced(codes.length, 15);
        double[] centres = new double[width];
        double[] column = new double[probes.length];
        for (int c = 0; c < width; c++) {
            for (int i = 0; i < probes.length; i++) {
                column[i] = vectors.get(codes[probes[i]], c);
            }
            Arrays.sort(column);
            centres[c] = column[column.length / 2];
        }
        ByteBuffer offsets =
                ByteBuffer.allocate(Float.BYTES * codes.length * width).order(ByteOrder.LITTLE_ENDIAN);
        for (int code : codes) {
            for (int c = 0; c < width; c++) {
                offsets.putFloat((float) (vectors.get(code, c) - centres[c]));
            }
        }
        JsonObject packed = new JsonObject();
        packed.add("columns", ChartJson.texts(codebook.columns().subList(0, width)));
        if (codes.length < vectors.rows()) {
            packed.add("codes", ChartJson.whole(codes));
        }
        packed.add("centres", ChartJson.exact(centres));
        packed.addProperty("offsets", Base64.getEncoder().encodeToString(offsets.array()));
        return packed;
    }
}
