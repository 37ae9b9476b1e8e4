package fmc.api.train;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/** A pipeline with its codebooks. It is immutable and portable, and takes transformed rows. */
@ProviderType
public interface FoldedChain {
    Pipeline pipeline();

    State state();

    /** The same state under other stages, such as another channel or encoder. */
    FoldedChain rewired(Pipeline other);

    /** Where a branch's reference vectors sit: its own lattice if its kernels are square, or else a plain set. */
    Lattice receiver(int branch);

    /**
     * A branch's reference vectors over all the transformed columns, with any rotation undone. If the pipeline {@link
     * Pipeline#decodesByAdding}, a decoded row is the sum of one from each branch.
     */
    Matrix summands(int branch);

    /**
     * Checks that the state is a finished one for these stages. A layer is fitted only after the last epoch.
     *
     * @throws InputException if it is not
     */
    void checkTrained();

    /**
     * Checks that the error function accepts these rows, and that a table belongs to them.
     *
     * @throws InputException naming the first row at fault
     */
    void check(Dataset data);

    /** Encodes each row. A soft encoder gives its most probable code; the seed serves one that draws. */
    Encoded encode(Dataset data, Block block, long seed);

    /**
     * Each row's cheapest codes: {@code count} of them, or all if there are fewer. A cost is Σ_j P(j|k) d(x, w_j), or
     * d(x, w_k) if the encoder ignores the kernels. Each branch has its own result, unless the encoder looks through a
     * coupling: then whole tuples of codes are ranked, in one result. The block may be a slice of one of the data's.
     *
     * @throws InputException if there are too many tuples to rank
     */
    List<CheapestCodes> cheapest(Dataset data, Block block, int count);

    /** P(k|x) over one branch's codes, for a row by its index in the data. */
    double[] probabilities(Dataset data, long row, int branch);

    /** P(j|k) through one branch's own kernels. */
    double[] neighbourhood(int branch, int code);

    /** P(j|k) in one branch, through the coupling and the kernels, given a code for every branch. */
    double[] neighbourhood(int branch, int[] codes);

    /** For a table: each code's block of interchangeable codes, or −1 if it is unused. Empty for other encoders. */
    int[] blocks(Dataset data);

    /** Draws a received code for each branch, through the coupling and the kernels. */
    int[] transmit(int[] codes, RandomGenerator random);

    /**
     * Encodes every row, then moves each reference vector to its centroid. Luttrell (1994), equations 21, 30 and 43.
     */
    Step centroids(Dataset data, long seed);

    /** The standard metrics, in the order in which to show them. Those with no meaning here are left out. */
    Map<String, Double> metrics(Dataset data, long seed);

    /** What a user should know of these rows' metrics, such as which were left out for their cost. */
    List<String> notes(Dataset data);

    /** @throws InputException if {@link #sampler} would */
    void checkSampling(Dataset data);

    /**
     * Samples round trips through Bayes' decoder, over rows that are in memory and have no gaps. Luttrell (1994),
     * equation 6.
     */
    Sampler sampler(Dataset data);
}
