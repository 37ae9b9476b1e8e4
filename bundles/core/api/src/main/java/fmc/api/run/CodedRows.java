package fmc.api.run;

import fmc.api.Matrix;
import fmc.api.train.Encoded;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Rows that have been read for one model, and what the model makes of them. It holds the rows for as long as it is
 * kept. Results come a block at a time and in order, perhaps on another thread.
 */
@ProviderType
public interface CodedRows {
    /** The number of rows. */
    long count();

    /** The number of codes that each row gets. */
    int branches();

    /** Gives every row its code. */
    Usage encode(Consumer<Encoded> blocks);

    /**
     * Gives the plain distance from every row to each of a branch's reference vectors, after the transforms. It is scaled
     * up for missing values, and NaN for a row with nothing in it.
     */
    void distances(int branch, Consumer<Matrix> blocks);

    /** The model's metrics on these rows. */
    Map<String, Double> metrics();

    /** Writes a page of charts. */
    void report(Output to);

    /** What the user should know about all that has been worked out so far. */
    List<String> notes();

    /**
     * How the rows use the codebooks.
     *
     * @param hits by branch, the total weight of each reference vector's rows
     * @param squaredError the weighted sum of the squared distances from the rows to their nearest reference vectors
     */
    record Usage(List<double[]> hits, double squaredError) {}
}
