package fmc.data.transform;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** An invertible function of each value in some of the columns. */
abstract class CellMapping extends RowMapping {
    private final int[] chosen;

    /** Each column's place among the chosen, or −1. */
    private final int[] places;

    CellMapping(List<String> columns, int[] chosen) {
        super(columns);
        this.chosen = chosen;
        places = new int[columns.size()];
        Arrays.fill(places, -1);
        IntStream.range(0, chosen.length).forEach(place -> places[chosen[place]] = place);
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
    void mapEntries(int[] columns, double[] values) {
        Arrays.setAll(values, i -> places[columns[i]] < 0 ? values[i] : forward(places[columns[i]], values[i]));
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
