package fmc.compute.search.common;

/**
 * A block's best-matching codes; −1 where there is none.
 *
 * @param second each row's next best, or empty if that was not asked for
 */
public record Winners(int[] first, int[] second) {}
