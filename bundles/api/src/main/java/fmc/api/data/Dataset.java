package fmc.api.data;

import java.util.List;
import java.util.function.Function;

/**
 * Rows, and the means to pass over them.
 *
 * @param columns the names of the numeric columns
 * @param blocks at least one; each has {@link Block#ROWS} rows, but the last may have fewer
 */
public record Dataset(List<String> columns, List<Block> blocks, Runner runner) {
    public long rows() {
        Block last = blocks.get(blocks.size() - 1);
        return last.first() + last.rows();
    }

    public int width() {
        return columns.size();
    }

    public <S> S reduce(Pass<S> pass) {
        return runner.reduce(blocks, pass);
    }

    /** A function of each block, computed side by side and listed in order. */
    public <T> List<T> map(Function<Block, T> function) {
        return runner.map(blocks.size(), b -> function.apply(blocks.get(b)));
    }

    /** A copy of one row. */
    public double[] row(long row) {
        return blocks.get((int) (row / Block.ROWS)).row((int) (row % Block.ROWS));
    }

    public double weight(long row) {
        return blocks.get((int) (row / Block.ROWS)).weight((int) (row % Block.ROWS));
    }
}
