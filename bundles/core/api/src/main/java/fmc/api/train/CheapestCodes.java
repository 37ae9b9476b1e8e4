package fmc.api.train;

/**
 * The cheapest codes of some rows, for one branch, or for all the branches if a coupling makes them choose together.
 * Rank 0 is the cheapest. A row with no values in these branches has the code −1, and NaN for the rest.
 *
 * @param branches the indices of the branches that it covers
 * @param codes by rank, then by place in {@code branches}, then by row
 * @param costs by rank and then by row, under the pipeline's error function
 * @param probabilities P(k|x), by rank and then by row; there are no ranks if the encoder is winner-take-all
 */
public record CheapestCodes(int[] branches, int[][][] codes, double[][] costs, double[][] probabilities) {}
