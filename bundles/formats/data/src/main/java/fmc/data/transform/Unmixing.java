package fmc.data.transform;

import fmc.api.Matrix;
import fmc.api.source.Sheet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How one file's observed channels give its true signals, as a spillover matrix says.
 *
 * @param detectors the columns that are read
 * @param signals the column that each signal takes; those past the file's own are new
 * @param added the names of the new columns
 * @param weights a row for each detector, and a column for each signal
 * @param notes what the user should know
 */
record Unmixing(
        List<Integer> detectors, List<Integer> signals, List<String> added, Matrix weights, List<String> notes) {
    /** Leaves the file's values as they are, and says why. */
    static Unmixing none(Sheet file, String evidence) {
        return new Unmixing(
                List.of(),
                List.of(),
                List.of(),
                new Matrix(0, 0),
                List.of(file.place() + " is not compensated again: " + evidence));
    }

    /** Whether each channel is replaced by its own signal, and some signal differs from its channel. */
    boolean subtractsSpill() {
        int size = detectors.size();
        return detectors.equals(signals)
                && IntStream.range(0, size * size).anyMatch(i -> i % (size + 1) != 0 && weights.values()[i] != 0);
    }
}
