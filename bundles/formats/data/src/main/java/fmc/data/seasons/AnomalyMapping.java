package fmc.data.seasons;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.source.Transform;
import fmc.formats.dates.CalendarDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Subtracts a seasonal cycle from each row. */
record AnomalyMapping(List<String> columns, RowDates dates, SeasonalCycle cycle) implements Transform.Mapping {
    @Override
    public Block apply(Block block) {
        int width = block.width();
        CalendarDate[] days = dates.of(block);
        float[] floats = block.floats();
        float[] narrow = new float[floats == null ? 0 : floats.length];
        double[] wide = new double[floats == null ? block.rows() * width : 0];
        double[] usual = new double[width];
        for (int r = 0; r < block.rows(); r++) {
            if (days[r] != null && !cycle.at(days[r], usual)) {
                throw new InputException(
                        "row " + (block.first() + r + 1) + " of the data",
                        days[r].text(false)
                                + " is in a part of the year that training had no rows from, so its seasonal cycle is unknown; choose the same months, as with data.months");
            }
            if (floats != null) {
                subtract(floats, r * width, usual, narrow);
            } else {
                subtract(Objects.requireNonNull(block.doubles()), r * width, usual, wide);
            }
        }
        Block anomalies = floats != null
                ? Block.of(block.first(), block.rows(), width, narrow)
                : Block.of(block.first(), block.rows(), width, wide);
        return anomalies.withWeights(block.weights()).withTexts(block.texts());
    }

    private static void subtract(float[] values, int start, double[] usual, float[] into) {
        for (int c = 0; c < usual.length; c++) {
            into[start + c] = (float) (values[start + c] - usual[c]);
        }
    }

    private static void subtract(double[] values, int start, double[] usual, double[] into) {
        for (int c = 0; c < usual.length; c++) {
            into[start + c] = values[start + c] - usual[c];
        }
    }

    /** A reference vector has no date, so there is no cycle to add back. */
    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        return Optional.empty();
    }
}
