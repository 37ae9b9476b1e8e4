package fmc.data.transform;

import fmc.api.Matrix;
import fmc.api.source.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** (x - shift) / scale, column by column. An infinite scale flattens its column, and leaves no way back. */
final class Affine extends RowMapping {
    private final double[] shift;
    private final double[] scale;
    private final boolean unshifted;

    Affine(List<String> columns, double[] shift, double[] scale) {
        super(columns);
        this.shift = shift;
        this.scale = scale;
        unshifted = Arrays.stream(shift).allMatch(value -> value == 0);
    }

    static Transform.Learned learned(double[] shift, double[] scale) {
        return new Transform.Learned(Map.of("shift", Matrix.of(shift), "scale", Matrix.of(scale)), Map.of());
    }

    static Affine of(List<String> columns, Transform.Learned learned) {
        return new Affine(
                columns,
                FittedStateChecks.numbers(learned, "shift", columns.size()).row(0),
                FittedStateChecks.numbers(learned, "scale", columns.size()).row(0));
    }

    @Override
    void map(double[] row, double[] into) {
        for (int c = 0; c < row.length; c++) {
            into[c] = (row[c] - shift[c]) / scale[c];
        }
    }

    @Override
    public boolean takesSparseRows() {
        return unshifted;
    }

    @Override
    void mapEntries(int[] columns, double[] values) {
        Arrays.setAll(values, i -> values[i] / scale[columns[i]]);
    }

    @Override
    boolean map(float[] row) {
        for (int c = 0; c < row.length; c++) {
            row[c] = (float) ((row[c] - shift[c]) / scale[c]);
            if (Math.abs(row[c]) == Float.POSITIVE_INFINITY) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        if (Arrays.stream(scale).anyMatch(Double::isInfinite)) {
            return Optional.empty();
        }
        return Optional.of(vector -> {
            double[] back = new double[vector.length];
            Arrays.setAll(back, c -> vector[c] * scale[c] + shift[c]);
            return back;
        });
    }
}
