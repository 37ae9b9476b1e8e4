package fmc.ingest.transforms;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Columns with one value in all the training rows. They say nothing about which code a row belongs to. */
final class ConstantColumns implements Serializable {
    private static final long serialVersionUID = 1;
    private final List<String> names;
    private final int[] varying;

    /** {@code empty} are the columns that had no value at all. */
    ConstantColumns(List<String> names, List<String> empty, List<String> columns) {
        this.names = names;
        Set<String> constant = new HashSet<>(names);
        constant.addAll(empty);
        varying = IntStream.range(0, columns.size())
                .filter(c -> !constant.contains(columns.get(c)))
                .toArray();
    }

    List<String> names() {
        return names;
    }

    /**
     * Makes a row wholly missing if it has values only in constant columns, so that it gets no code. If no column
     * varies, nothing changes.
     */
    Dataset blank(Dataset rows) {
        return names.isEmpty() || varying.length == 0 || rows.isSparse()
                ? rows
                : rows.view(rows.columns(), this::blank);
    }

    private Block blank(Block block) {
        int width = block.width();
        int[] uninformative = IntStream.range(0, block.rows())
                .filter(r -> hasNoVaryingValue(block, r))
                .toArray();
        if (uninformative.length == 0) {
            return block;
        }
        double[] values = new double[block.rows() * width];
        Arrays.setAll(values, i -> block.get(i / width, i % width));
        for (int r : uninformative) {
            Arrays.fill(values, r * width, (r + 1) * width, Double.NaN);
        }
        return block.withValues(width, values);
    }

    private boolean hasNoVaryingValue(Block block, int row) {
        for (int column : varying) {
            if (!Double.isNaN(block.get(row, column))) {
                return false;
            }
        }
        return true;
    }
}
