package fmc.data.seasons;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.source.Transform;
import fmc.formats.dates.CalendarDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Subtracts a seasonal cycle from each row. */
record AnomalyMapping(List<String> columns, RowDates dates, SeasonalCycle cycle) implements Transform.Mapping {
    @Override
    public Block apply(Block block) {
        CalendarDate[] days = dates.of(block);
        for (int r = 0; r < days.length; r++) {
            if (days[r] != null && !cycle.covers(days[r])) {
                throw new InputException(
                        "row " + (block.first() + r + 1) + " of the data",
                        days[r].text(false)
                                + " is in a part of the year that training had no rows from, so its seasonal cycle is unknown; choose the same months, as with data.months");
            }
        }
        int width = block.width();
        float[] floats = block.floats();
        if (floats == null) {
            Matrix values = new Matrix(days.length, width);
            double[] row = new double[width];
            for (int r = 0; r < days.length; r++) {
                block.row(r, row);
                if (days[r] != null) {
                    cycle.subtract(days[r], row);
                }
                values.setRow(r, row);
            }
            return block.withValues(width, values.values());
        }
        float[] values = new float[floats.length];
        float[] row = new float[width];
        for (int r = 0; r < days.length; r++) {
            System.arraycopy(floats, r * width, row, 0, width);
            if (days[r] != null) {
                cycle.subtract(days[r], row);
            }
            System.arraycopy(row, 0, values, r * width, width);
        }
        return Block.of(block.first(), days.length, width, values)
                .withWeights(block.weights())
                .withTexts(block.texts());
    }

    /** A reference vector has no date, so there is no cycle to add back. */
    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        return Optional.empty();
    }
}
