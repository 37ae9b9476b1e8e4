package fmc.api.chain;

import fmc.api.Column;
import fmc.api.InputException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One codebook's part of a pipeline: some columns, with their own lattice, kernels and initialiser.
 *
 * @param name empty for a pipeline without branches
 * @param columns the transformed columns that it sees; empty for its share of them all
 * @param share the run of columns that it sees if it lists none
 */
public record Branch(
        String name, List<Column> columns, Lattice lattice, List<Kernel> kernels, Initialiser init, Share share) {
    /** One of so many runs of consecutive columns. If they cannot be equal, the first ones are a column longer. */
    public record Share(int index, int count) {
        /** Every column. */
        public static final Share ALL = new Share(0, 1);

        int[] of(int width) {
            if (width < count) {
                throw new InputException(count + " codebooks cannot share " + width + " columns; use at most " + width);
            }
            return IntStream.range(start(index, width), start(index + 1, width)).toArray();
        }

        private int start(int run, int width) {
            return run * (width / count) + Math.min(run, width % count);
        }
    }

    /** A branch that sees the columns that it lists, or all if it lists none. */
    public Branch(String name, List<Column> columns, Lattice lattice, List<Kernel> kernels, Initialiser init) {
        this(name, columns, lattice, kernels, init, Share.ALL);
    }

    /** The same branch over another channel. */
    public Branch withKernels(List<Kernel> others) {
        return new Branch(name, columns, lattice, others, init, share);
    }

    /** Its columns' indices among all the transformed ones. */
    public int[] columnsIn(List<String> all) {
        return columns.isEmpty()
                ? share.of(all.size())
                : columns.stream().mapToInt(column -> column.in(all)).toArray();
    }

    /** Its columns' names, from those of all the transformed ones. */
    public List<String> namesIn(List<String> all) {
        return IntStream.of(columnsIn(all)).mapToObj(all::get).toList();
    }

    /** The name of something that each branch has, such as {@code code} or {@code code.a}. */
    public String qualify(String thing) {
        return name.isEmpty() ? thing : thing + "." + name;
    }
}
