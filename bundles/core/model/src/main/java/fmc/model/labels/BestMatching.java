package fmc.model.labels;

import java.util.Arrays;

/** The Hungarian method, by shortest augmenting paths, in time rows² × columns. */
final class BestMatching {
    static final int NONE = -1;

    private BestMatching() {}

    /** Each row's column, such that no two share one and their gains have the greatest sum. Spare rows get {@link #NONE}. */
    static int[] of(double[][] gains) {
        int columns = gains[0].length;
        if (gains.length > columns) {
            double[][] transposed = new double[columns][gains.length];
            for (int r = 0; r < gains.length; r++) {
                for (int c = 0; c < columns; c++) {
                    transposed[c][r] = gains[r][c];
                }
            }
            return owners(transposed);
        }
        int[] owners = owners(gains);
        int[] chosen = new int[gains.length];
        for (int c = 0; c < columns; c++) {
            if (owners[c] != NONE) {
                chosen[owners[c]] = c;
            }
        }
        return chosen;
    }

    /** Each column's row, where there are no more rows than columns. Each row starts from a spare last column. */
    private static int[] owners(double[][] gains) {
        int start = gains[0].length;
        double[] rowPrices = new double[gains.length];
        double[] columnPrices = new double[start + 1];
        int[] owners = new int[start + 1];
        int[] previous = new int[start + 1];
        Arrays.fill(owners, NONE);
        for (int row = 0; row < gains.length; row++) {
            double[] slack = new double[start + 1];
            Arrays.fill(slack, Double.POSITIVE_INFINITY);
            boolean[] reached = new boolean[start + 1];
            int at = start;
            owners[start] = row;
            while (owners[at] != NONE) {
                reached[at] = true;
                int next = NONE;
                for (int c = 0; c < start; c++) {
                    double cost = -gains[owners[at]][c] - rowPrices[owners[at]] - columnPrices[c];
                    if (!reached[c] && cost < slack[c]) {
                        slack[c] = cost;
                        previous[c] = at;
                    }
                    next = !reached[c] && (next == NONE || slack[c] < slack[next]) ? c : next;
                }
                double step = slack[next];
                for (int c = 0; c <= start; c++) {
                    slack[c] -= step;
                    if (reached[c]) {
                        rowPrices[owners[c]] += step;
                        columnPrices[c] -= step;
                    }
                }
                at = next;
            }
            for (; at != start; at = previous[at]) {
                owners[at] = owners[previous[at]];
            }
        }
        return Arrays.copyOf(owners, start);
    }
}
