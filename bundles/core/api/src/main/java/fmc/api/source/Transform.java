package fmc.api.source;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that prepares rows. It is fitted once, and the model keeps what it learned. */
@ConsumerType
public interface Transform {
    /**
     * Corrects one file's table, before files are joined and columns are chosen, in training and for new data alike. A
     * transform that returns another sheet must come before those that do not.
     */
    default Sheet prepare(Sheet file) {
        return file;
    }

    /** The columns that it needs as text. They are read into {@link Block#texts()}, and not as numbers. */
    default List<String> texts() {
        return List.of();
    }

    /**
     * Whether its columns are still to be brought to a common scale, as after a logarithm. If all of a user's
     * transforms say so, {@code fmc train} scales after them.
     */
    default boolean leavesScaleOpen() {
        return false;
    }

    /** What the mapping needs to know of the training rows. */
    default Learned fit(Dataset data) {
        return Learned.NOTHING;
    }

    /** The same, for a transform that needs to know where the cells are, or when the rows were. */
    default Learned fit(Dataset data, RowLayout layout) {
        return fit(data);
    }

    /**
     * What the mapping needs to know, if the columns and their layout are enough for that. It is then not fitted to rows, and
     * is applied along with the transforms before it, which saves a copy of the data.
     */
    default Optional<Learned> fitWithoutRows(List<String> columns, RowLayout layout) {
        return Optional.empty();
    }

    /** Whether its mapping needs each row's date, and so cannot be applied to a bare vector. */
    default boolean readsDates() {
        return false;
    }

    /** What a field is after a transform that has no inverse. By default its values no longer have their units. */
    default GridField describe(GridField field) {
        return field.withAttributes(Map.of("long_name", "transformed " + field.name()));
    }

    /** The mapping for rows with these columns. */
    Mapping mapping(List<String> columns, Learned learned);

    /** Named numbers and words, which a model stores. */
    record Learned(Map<String, Matrix> numbers, Map<String, List<String>> words) {
        public static final Learned NOTHING = new Learned(Map.of(), Map.of());
    }

    /** A fitted transform. Missing values stay missing. */
    @ConsumerType
    interface Mapping {
        /** The names of the columns that come out. */
        List<String> columns();

        Block apply(Block block);

        /** Whether it takes a {@link Block#sparse} block as it is. Otherwise it is given the block with all its zeros. */
        default boolean takesSparseRows() {
            return false;
        }

        /** The way back for one vector, if there is one. */
        Optional<UnaryOperator<double[]>> inverse();
    }
}
