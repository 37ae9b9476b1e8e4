package fmc.api.run;

import fmc.api.Matrix;
import fmc.api.codes.Codebook;
import fmc.api.source.Sheet;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A trained pipeline with its transforms. It takes and gives values in the data's units. A list of files may hold
 * patterns; an empty one means the experiment's own rows, if they are inline or synthetic.
 */
@ProviderType
public interface Model {
    /** The columns that a row must have, in order. */
    List<String> columns();

    /** What its user should know, such as that a plug-in's version is not the one that trained it. */
    List<String> notes();

    /** The same model, which tells a listener what its user should know of new data, such as that some values were left out. */
    Model noting(Consumer<String> onNote);

    /** The chain itself, which takes transformed rows. */
    FoldedChain chain();

    /** A branch's reference vectors. */
    Codebook codebook(int branch);

    Encoded encode(Matrix rows);

    /** The rows that indices of reference vectors stand for, given by branch and then by row; −1 gives NaN. */
    Matrix decode(int[][] codes);

    /**
     * Writes a row for each row of these files. A cluster writes a folder of parts in place of a file, and an {@link fmc.api.output.AppendingWriter} a folder with a file for each input.
     *
     * @param top how many of each row's cheapest codes to add, with their costs; 0 for none
     * @param writer its type, or a stage as JSON; null to go by the file's extension, or else to write CSV
     */
    void encode(List<Path> data, Set<Extra> extras, int top, @Nullable String writer, Output to);

    /** The same with no cheapest codes, in the format of the file's extension. */
    default void encode(List<Path> data, Set<Extra> extras, Output to) {
        encode(data, extras, 0, null, to);
    }

    /** Writes a table about the groups that the rows of these files fall into. The writer is as for {@code encode}. */
    void summarise(List<Path> data, Grouping grouping, @Nullable String writer, Output to);

    /** The same, in the format of the file's extension. */
    default void summarise(List<Path> data, Grouping grouping, Output to) {
        summarise(data, grouping, null, to);
    }

    /** The rows of these files that are encoded as one code: at most {@code limit}, after the first {@code skip}. */
    Members members(List<Path> data, int branch, int vector, long skip, int limit);

    /** Writes a row of values for each row of codes. The writer is as for {@code encode}. */
    void decode(Path codes, @Nullable String writer, Output to);

    /** The same, in the format of the file's extension. */
    default void decode(Path codes, Output to) {
        decode(codes, null, to);
    }

    /** The metrics on these files. */
    Map<String, Double> evaluate(List<Path> data);

    /** Writes them as JSON, under {@code metrics}, beside {@code rows} and {@code notes}. */
    void evaluate(List<Path> data, Output to);

    /** Writes a row for each draw from the folded chain over these files. The writer is as for {@code encode}. */
    void sample(List<Path> data, Sampling sampling, long count, @Nullable String writer, Output to);

    /** The same, in the format of the file's extension. */
    default void sample(List<Path> data, Sampling sampling, long count, Output to) {
        sample(data, sampling, count, null, to);
    }

    /**
     * Writes a codebook through an exporter.
     *
     * @param exporter its type, or a stage as JSON; null to go by the file's extension
     * @param branch its name; null if there is only one
     */
    void export(@Nullable String exporter, @Nullable String branch, Output to);

    /** Writes a page of charts. Those that need rows are left out if there are no files and no rows of its own. */
    void report(List<Path> data, Output to);

    /** The numbers behind that page, as JSON for the script that draws it. Their form is no part of the API. */
    String views(List<Path> data);

    /** The same with the metrics, claims and curves of a run's {@code result.json}, given as text. Nothing is scored. */
    String views(List<Path> data, String result);

    void save(Path file);

    /** Writes what {@link #save(Path)} would. */
    void save(Output to);

    /**
     * Reads a table that the caller holds. Its columns are matched as a file's would be.
     *
     * @param scored whether to read labels and weights too
     */
    CodedRows apply(Sheet table, boolean scored);

    /** Further columns for {@link #encode(List, Set, Output)}. */
    enum Extra {
        /** The row's values, with its gaps filled from the nearest reference vector. */
        IMPUTED,
        /** A code drawn through the kernels. */
        RECEIVED
    }

    /** A table about clusters, or about codes if the model has no clusters. */
    enum Grouping {
        /** The rows of each file in each. */
        COUNTS,
        /** Each one's median of every column. */
        MEDIANS,
        /** Each code's frequency, and the ids of its rows. */
        MEMBERS,
        /** For each file and each of them: the count, the share, and the median of every measurement, trained on or not. */
        STATISTICS,
        /** Each one's frequency in each month of the year. It needs dates, as do the next two. */
        MONTHS,
        /** Each one's frequency in DJF, MAM, JJA and SON. */
        SEASONS,
        /** Each one's frequency in each calendar year. */
        YEARS,
        /** The number of each one's unbroken runs of rows, and their lengths. Rows with no dates are taken in their order. */
        SPELLS,
        /** The probability that a row in each is followed by a row in each. */
        TRANSITIONS
    }

    /** How draws follow each other. */
    enum Sampling {
        ROUND_TRIPS,
        GIBBS_IN_TURN,
        GIBBS_IN_RANDOM_ORDER
    }
}
