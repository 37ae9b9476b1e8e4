package fmc.api.chain;

import fmc.api.Column;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One codebook's part of a pipeline: some columns, with their own lattice, kernels and initialiser.
 *
 * @param name empty for a pipeline without branches
 * @param columns the transformed columns that it sees; empty for all
 */
public record Branch(String name, List<Column> columns, Lattice lattice, List<Kernel> kernels, Initialiser init) {
    /** Its columns' indices among all the transformed ones. */
    public int[] columnsIn(List<String> all) {
        return columns.isEmpty()
                ? IntStream.range(0, all.size()).toArray()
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
