package fmc.model.labels;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.compute.stats.BlockCache;
import fmc.contracts.memory.MemoryBudget;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which reference vector each row belongs to: its code's, or the nearest where codes have none of their own. */
public final class Assignments implements Serializable {
    private static final long serialVersionUID = 1;
    private final FoldedChain chain;
    private final Dataset rows;
    private final long seed;
    private final BlockCache<int[][]> assigned = new BlockCache<>();

    /** The same by the block's index, for rows on disk, whose blocks are made anew for each pass. Null if there is no room. */
    private final transient @Nullable AtomicReferenceArray<int @Nullable [][]> onDisk;

    /** By branch: the rows of each reference vector, and then their weights. */
    private final Map<Integer, double[]> sizes = new HashMap<>();

    /** Adds one row's terms to some sums. */
    public interface Terms {
        void add(double[] sums, int row, int vector);
    }

    public Assignments(FoldedChain chain, Dataset rows, long seed) {
        this.chain = chain;
        this.rows = rows;
        this.seed = seed;
        long bytes = rows.rows() * Integer.BYTES * chain.state().codebooks().size();
        onDisk = rows.store().residence() == Residence.DISK
                        && bytes <= MemoryBudget.current().assignedCodesBytes()
                ? new AtomicReferenceArray<>(Block.count(rows.rows()))
                : null;
    }

    public FoldedChain chain() {
        return chain;
    }

    public Dataset rows() {
        return rows;
    }

    /** By branch and row; −1 for a row with nothing in it.  */
    public int[][] vectorsOf(Block block) {
        Function<Block, int[][]> search = part -> vectorsOf(chain, chain.encode(rows, part, seed));
        if (onDisk == null) {
            return assigned.get(block, search);
        }
        int[][] vectors = onDisk.get(block.index());
        if (vectors == null) {
            vectors = search.apply(block);
            onDisk.set(block.index(), vectors);
        }
        return vectors;
    }

    /** Encodes a block, and remembers its rows' reference vectors. */
    public Encoded encode(Block block) {
        Encoded encoded = chain.encode(rows, block, seed);
        assigned.get(block, part -> vectorsOf(chain, encoded));
        return encoded;
    }

    public static int[][] vectorsOf(FoldedChain chain, Encoded encoded) {
        int[][] vectorsOf = new int[encoded.codes().length][];
        Arrays.setAll(vectorsOf, b -> hasVectorPerCode(chain, b) ? encoded.codes()[b] : encoded.nearest()[b]);
        return vectorsOf;
    }

    /** Whether a branch has a reference vector for each code. */
    public static boolean hasVectorPerCode(FoldedChain chain, int branch) {
        return chain.pipeline().branches().get(branch).lattice().size()
                == chain.state().codebooks().get(branch).rows();
    }

    public int size(int branch) {
        return chain.state().codebooks().get(branch).rows();
    }

    /** Sums over the rows that have a reference vector in a branch. */
    public double[] sum(int branch, int length, BlockFunction<Terms> ofBlock) {
        return rows.sum(length, (sums, block) -> {
            int[] vectors = vectorsOf(block)[branch];
            Terms terms = ofBlock.apply(block);
            for (int r = 0; r < vectors.length; r++) {
                if (vectors[r] >= 0) {
                    terms.add(sums, r, vectors[r]);
                }
            }
        });
    }

    /** The number of each reference vector's rows. */
    public long[] counts(int branch) {
        return Arrays.stream(sizes(branch), 0, size(branch))
                .mapToLong(Math::round)
                .toArray();
    }

    /** The weight of each reference vector's rows. */
    public double[] weights(int branch) {
        return Arrays.copyOfRange(sizes(branch), size(branch), 2 * size(branch));
    }

    private double[] sizes(int branch) {
        int size = size(branch);
        return sizes.computeIfAbsent(
                branch,
                b -> sum(b, 2 * size, block -> (sums, row, vector) -> {
                    sums[vector]++;
                    sums[size + vector] += block.weight(row);
                }));
    }
}
