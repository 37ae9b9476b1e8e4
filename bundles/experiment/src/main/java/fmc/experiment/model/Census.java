package fmc.experiment.model;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import java.util.Arrays;
import java.util.List;

/**
 * Which reference vector each row belongs to: its code's, or the nearest where codes have none of their own.
 *
 * @param homes by block, branch and row; −1 for a row with nothing in it
 */
public record Census(FoldedChain chain, Dataset rows, List<int[][]> homes) {
    /** Takes each row that has a reference vector. */
    interface Visitor {
        void visit(Block block, int row, int vector);
    }

    public static Census of(FoldedChain chain, Dataset rows, long seed) {
        return new Census(chain, rows, rows.map(block -> homes(chain, chain.encode(rows, block, seed))));
    }

    static int[][] homes(FoldedChain chain, Encoded encoded) {
        int[][] homes = new int[encoded.codes().length][];
        Arrays.setAll(homes, b -> isSquare(chain, b) ? encoded.codes()[b] : encoded.nearest()[b]);
        return homes;
    }

    /** Whether a branch has a reference vector for each code. */
    static boolean isSquare(FoldedChain chain, int branch) {
        return chain.pipeline().branches().get(branch).lattice().size()
                == chain.state().codebooks().get(branch).rows();
    }

    int size(int branch) {
        return chain.state().codebooks().get(branch).rows();
    }

    void forEach(int branch, Visitor visitor) {
        for (int b = 0; b < homes.size(); b++) {
            Block block = rows.blocks().get(b);
            int[] vectors = homes.get(b)[branch];
            for (int r = 0; r < vectors.length; r++) {
                if (vectors[r] >= 0) {
                    visitor.visit(block, r, vectors[r]);
                }
            }
        }
    }

    /** The weight of each reference vector's rows. */
    public double[] weights(int branch) {
        double[] weights = new double[size(branch)];
        forEach(branch, (block, row, vector) -> weights[vector] += block.weight(row));
        return weights;
    }
}
