package fmc.api.train;

/**
 * A block's codes. A row with nothing in it has the code −1 and the distance NaN.
 *
 * @param codes k, by branch and then by row
 * @param nearest the best-matching unit, which is the nearest reference vector, by branch and then by row
 * @param distances the plain distance to those, scaled up for missing values
 */
public record Encoded(int[][] codes, int[][] nearest, double[] distances) {}
