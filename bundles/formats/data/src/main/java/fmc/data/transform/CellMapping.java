package fmc.data.transform;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** An invertible function of each value in some of the columns. */
abstract class CellMapping extends RowMapping {
    private final int[] chosen;

    CellMapping(List<String> columns, int[] chosen) {
        super(columns);
        this.chosen = chosen;
    }

    /** The function for the chosen column with this place among the chosen. */
    abstract double forward(int place, double x);

    abstract double back(int place, double y);

    @Override
    void map(double[] row, double[] into) {
        System.arraycopy(row, 0, into, 0, row.length);
        for (int place = 0; place < chosen.length; place++) {
            into[chosen[place]] = forward(place, row[chosen[place]]);
        }
    }

    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        return Optional.of(vector -> {
            double[] original = vector.clone();
            for (int place = 0; place < chosen.length; place++) {
                original[chosen[place]] = back(place, vector[chosen[place]]);
            }
            return original;
        });
    }
}
