package fmc.ingest.transforms;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import fmc.api.train.State;
import fmc.compute.stats.WeightsAndGaps;
import fmc.formats.sheet.ColumnNames;
import fmc.ingest.table.ColumnRanges;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An experiment's transforms after fitting, which can be applied and inverted. A <em>space</em> is the columns at one
 * point of the sequence: space 0 is the data's own, and space t is what the first t transforms give.
 */
public final class FittedTransforms implements Serializable {
    private static final long serialVersionUID = 1;
    private final List<Transform> transforms = new ArrayList<>();
    private final List<Transform.Learned> learned = new ArrayList<>();
    private final List<Transform.Mapping> mappings = new ArrayList<>();
    private final List<List<String>> spaces = new ArrayList<>();

    private final ConstantColumns constants;
    private final List<String> empty;

    /** The value that training sees in the empty columns. */
    private double placeholder;

    /** Transforms, and the training rows after them. */
    public record Fitted(FittedTransforms transforms, Dataset rows) {}

    /** Vectors with their columns' names, in some space. */
    public record Vectors(List<String> columns, Matrix values, int space) {}

    private FittedTransforms(List<String> columns, List<String> constants, List<String> empty) {
        this.constants = new ConstantColumns(constants, empty, columns);
        this.empty = empty;
        spaces.add(columns);
    }

    /** Fits each transform to what the one before it gives, for a chain with this error. */
    public static Fitted fit(List<Transform> transforms, Dataset data, RowLayout layout, ErrorFunction error) {
        ColumnRanges ranges = ColumnRanges.of(data);
        List<String> columns = data.columns();
        FittedTransforms result = new FittedTransforms(columns, ranges.constant(columns), ranges.empty(columns));
        Dataset rows = result.constants.blank(data);
        int space = 0;
        for (int t = 0; t < transforms.size(); t++) {
            Transform transform = transforms.get(t);
            Optional<Transform.Learned> known =
                    InputException.under("transforms." + t, () -> transform.fitWithoutRows(result.columns(), layout));
            if (known.isEmpty()) {
                rows = result.apply(rows, space, false);
                space = t;
            }
            Dataset before = rows;
            result.add(
                    transform,
                    known.orElseGet(() -> InputException.under(
                            "transforms." + result.transforms.size(), () -> transform.fit(before, layout))));
        }
        result.choosePlaceholder(error);
        return new Fitted(result, result.apply(rows, space, true));
    }

    /** Transforms that were fitted earlier. */
    public static FittedTransforms of(
            List<Transform> transforms,
            List<Transform.Learned> learned,
            List<String> columns,
            List<String> constants,
            List<String> empty,
            ErrorFunction error) {
        FittedTransforms result = new SerialForm(transforms, learned, columns, constants, empty, 0).rebuild();
        result.choosePlaceholder(error);
        return result;
    }

    private void choosePlaceholder(ErrorFunction error) {
        placeholder =
                empty.isEmpty() ? 0 : EmptyColumns.placeholder(error, columns().size());
    }

    /** The mappings are not serialised; they are made again from what was learned. */
    private Object writeReplace() {
        return new SerialForm(transforms, learned, spaces.get(0), constants(), empty, placeholder);
    }

    private record SerialForm(
            List<Transform> transforms,
            List<Transform.Learned> learned,
            List<String> columns,
            List<String> constants,
            List<String> empty,
            double placeholder)
            implements Serializable {
        FittedTransforms rebuild() {
            FittedTransforms result = new FittedTransforms(columns, constants, empty);
            for (int t = 0; t < transforms.size(); t++) {
                result.add(transforms.get(t), learned.get(t));
            }
            result.placeholder = placeholder;
            return result;
        }

        private Object readResolve() {
            return rebuild();
        }
    }

    private void add(Transform transform, Transform.Learned fitted) {
        Transform.Mapping mapping =
                InputException.under("transforms." + transforms.size(), () -> transform.mapping(columns(), fitted));
        transforms.add(transform);
        learned.add(fitted);
        mappings.add(mapping);
        spaces.add(mapping.columns());
    }

    public List<Transform> transforms() {
        return transforms;
    }

    public List<Transform.Learned> learned() {
        return learned;
    }

    /** The data's columns that did not vary in training. */
    public List<String> constants() {
        return constants.names();
    }

    /** The data's columns that had no value in training. */
    public List<String> empty() {
        return empty;
    }

    /** The transformed columns. */
    public List<String> columns() {
        return spaces.get(mappings.size());
    }

    public Dataset apply(Dataset data) {
        return apply(constants.blank(data), 0, true);
    }

    /** A state as a model's file holds it, with NaN in the empty columns. */
    public State toSave(State state, Pipeline pipeline) {
        return withEmpty(state, pipeline, Double.NaN);
    }

    /** Undoes {@link #toSave}. */
    public State toUse(State state, Pipeline pipeline) {
        return withEmpty(state, pipeline, placeholder);
    }

    private State withEmpty(State state, Pipeline pipeline, double value) {
        List<Matrix> codebooks = new ArrayList<>(state.codebooks());
        for (int b = 0; b < codebooks.size() && !empty.isEmpty() && !pipeline.decodesByAdding(); b++) {
            List<String> seen = pipeline.branches().get(b).namesIn(columns());
            // The chain refuses a codebook of another width.
            if (seen.size() == codebooks.get(b).columns()) {
                codebooks.set(b, EmptyColumns.among(seen, empty).set(codebooks.get(b), value));
            }
        }
        return state.withCodebooks(codebooks);
    }

    /**
     * Applies the transforms from one space onwards.
     *
     * @param complete whether they are all fitted. Nothing was learned about the empty columns, so any values in them are then
     *     taken out first, and the placeholder is put in last
     */
    private Dataset apply(Dataset data, int space, boolean complete) {
        // Later transforms may have been fitted by the time that an engine makes these rows again.
        int end = mappings.size();
        EmptyColumns first = EmptyColumns.among(data.columns(), complete && space < end ? empty : List.of());
        EmptyColumns last = EmptyColumns.among(columns(), complete ? empty : List.of());
        if (space == end && last.isNone()) {
            return data;
        }
        return data.derived(
                columns(),
                block -> RowSlices.change(
                        block, slice -> last.set(mapped(first.set(slice, Double.NaN), space, end), placeholder)));
    }

    private Block mapped(Block block, int from, int to) {
        Block rows = block;
        for (int t = from; t < to; t++) {
            try {
                Transform.Mapping mapping = mappings.get(t);
                rows = checked(t, rows, mapping.apply(mapping.takesSparseRows() ? rows : rows.toDense()))
                        .withTexts(block.texts())
                        .withWeights(block.weights());
            } catch (InputException e) {
                throw e.under("transforms." + t);
            }
        }
        return rows;
    }

    /**
     * Checks that a transform gave no infinite value, and no missing value in a row that had none. One that reads text
     * may give missing values, for a word that it does not know.
     */
    private Block checked(int t, Block before, Block after) {
        Transform transform = transforms.get(t);
        float[] lengths = WeightsAndGaps.lengths(after);
        for (int r = 0; r < after.rows(); r++) {
            boolean mayBeMissing = false;
            // Only finite values have a finite length.
            for (int c = 0; c < after.width() && !Float.isFinite(lengths[r]); c++) {
                double value = after.get(r, c);
                if (Double.isFinite(value)) {
                    continue;
                }
                mayBeMissing = mayBeMissing || !transform.texts().isEmpty() || hasGap(before, r);
                if (!mayBeMissing || !Double.isNaN(value)) {
                    throw new StageException(
                            transform,
                            "gave " + value + " for \"" + spaces.get(t + 1).get(c) + "\" in row "
                                    + (before.first() + r + 1)
                                    + "; a transform must give finite values for finite ones, or refuse them with an InputException");
                }
            }
        }
        return after;
    }

    private static boolean hasGap(Block block, int row) {
        for (int c = 0; c < block.width(); c++) {
            if (Double.isNaN(block.get(row, c))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Takes vectors over some transformed columns back towards the data's units. It stops at a transform that has no
     * inverse, or that mixes these columns with others.
     */
    public Vectors back(List<String> columns, Matrix values) {
        Vectors vectors = new Vectors(columns, values, mappings.size());
        for (int t = mappings.size() - 1; t >= 0; t--) {
            Optional<UnaryOperator<double[]>> inverse = mappings.get(t).inverse();
            List<String> before = spaces.get(t);
            List<String> after = spaces.get(t + 1);
            List<String> wanted =
                    vectors.columns().size() == after.size() && !before.equals(after) ? before : vectors.columns();
            if (inverse.isEmpty() || !new HashSet<>(before).containsAll(wanted)) {
                break;
            }
            Matrix whole = rearranged(vectors.values(), vectors.columns(), after, 0);
            Matrix undone = new Matrix(whole.rows(), before.size());
            for (int r = 0; r < whole.rows(); r++) {
                undone.setRow(r, inverse.get().apply(whole.row(r)));
            }
            vectors = new Vectors(wanted, rearranged(undone, before, wanted, 0), t);
        }
        return new Vectors(
                vectors.columns(),
                EmptyColumns.among(vectors.columns(), empty).set(vectors.values(), Double.NaN),
                vectors.space());
    }

    /**
     * The same for sets of vectors that decode by adding one from each set. The first set takes any shift that the transforms made, so
     * the sums are in the data's units too. That needs transforms that are linear but for a shift. Otherwise the vectors stay as they are.
     */
    public Vectors backAsSummands(Matrix values, boolean first) {
        double[] probe =
                new SplittableRandom(1).doubles(columns().size(), 0.5, 1).toArray();
        Matrix line = back(
                        columns(),
                        Matrix.byRow(
                                3,
                                r -> Arrays.stream(probe)
                                        .map(value -> r * value)
                                        .toArray()))
                .values();
        boolean linear = IntStream.range(0, line.columns())
                .noneMatch(c -> Math.abs(line.get(0, c) - 2 * line.get(1, c) + line.get(2, c))
                        > 1e-9 * (Math.abs(line.get(0, c)) + Math.abs(line.get(1, c))));
        if (!linear) {
            return new Vectors(columns(), values, mappings.size());
        }
        Vectors vectors = back(columns(), values);
        if (first || mappings.isEmpty()) {
            return vectors;
        }
        double[] shifted = vectors.values().values();
        double[] unshifted = IntStream.range(0, shifted.length)
                .mapToDouble(i -> shifted[i] - line.get(0, i % line.columns()))
                .toArray();
        return new Vectors(vectors.columns(), new Matrix(values.rows(), line.columns(), unshifted), vectors.space());
    }

    /**
     * Transforms a user's vectors, such as initial codes, to some of the transformed columns. They are taken to be in
     * the data's units if their columns fit, or else in the first space that they do fit, as is a codebook that could
     * not be fully inverted.
     */
    public Matrix forward(List<String> columns, Matrix vectors, List<String> names) {
        int first = 0;
        for (int t = 0; t < transforms.size(); t++) {
            first = transforms.get(t).texts().isEmpty() && !transforms.get(t).readsDates() ? first : t + 1;
        }
        boolean whole = columns.size() == columns().size();
        for (int space = first; space < spaces.size(); space++) {
            List<String> all = spaces.get(space);
            boolean part = !whole && Set.copyOf(all).containsAll(columns);
            List<String> given = !names.isEmpty()
                    ? names
                    : vectors.columns() == all.size() && !(whole && all.equals(columns())) ? all : columns;
            if (given.size() == vectors.columns() && Set.copyOf(given).containsAll(part ? columns : all)) {
                Dataset rows = apply(
                        new Dataset(
                                all, Block.split(rearranged(vectors, given, all, Double.NaN), null), Runner.serial()),
                        space,
                        true);
                Matrix transformed = Matrix.byRow(vectors.rows(), rows::row);
                return rearranged(transformed, columns(), columns, Double.NaN);
            }
        }
        List<String> needed = whole ? spaces.get(first) : columns;
        if (!names.isEmpty() && needed.equals(ColumnNames.positional(needed.size()))) {
            return forward(columns, vectors, List.of());
        }
        throw new InputException(
                names.isEmpty()
                        ? "the vectors have " + vectors.columns() + " values each; give " + needed.size()
                                + ", one per column"
                        : "the vectors have no column \""
                                + needed.stream()
                                        .filter(name -> !names.contains(name))
                                        .findFirst()
                                        .orElse("") + "\"; name their columns as the data does");
    }

    /** A matrix with other columns, found by name; those that it lacks are filled in. */
    public static Matrix rearranged(Matrix values, List<String> from, List<String> to, double fill) {
        if (from.equals(to)) {
            return values;
        }
        Matrix result = new Matrix(values.rows(), to.size());
        int[] sources = ColumnNames.indices(to, from);
        for (int c = 0; c < to.size(); c++) {
            int source = sources[c];
            for (int r = 0; r < values.rows(); r++) {
                result.set(r, c, source < 0 ? fill : values.get(r, source));
            }
        }
        return result;
    }

    /** The fields that have cells among some vectors' columns, as they are in the vectors' space. */
    public List<GridField> describe(List<GridField> fields, Vectors vectors) {
        Set<String> columns = new HashSet<>(vectors.columns());
        Stream<GridField> described =
                fields.stream().filter(field -> field.columns().stream().anyMatch(columns::contains));
        for (Transform transform : transforms.subList(0, vectors.space())) {
            described = described.map(transform::describe);
        }
        return described.toList();
    }

    /** Whether some columns have, in a space, the values that they had in the data. */
    public boolean inDataUnits(int space) {
        // A transform that reads text only adds columns.
        return transforms.subList(0, space).stream()
                .noneMatch(transform -> transform.texts().isEmpty());
    }
}
