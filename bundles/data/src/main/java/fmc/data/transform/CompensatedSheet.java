package fmc.data.transform;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.formats.ForwardingSheet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** A file's table with true = observed · S⁻¹ in the channels of the spillover matrix S. */
final class CompensatedSheet extends ForwardingSheet {
    private static final double SINGULAR = 1e-12;

    private final Sheet file;
    private final List<Integer> channels;
    private final double[][] inverse;

    CompensatedSheet(Sheet file, MatrixFile spillover) {
        super(file);
        this.file = file;
        channels = spillover.columns().stream()
                .map(name -> file.find(Column.named(name)))
                .toList();
        if (new HashSet<>(channels).size() < channels.size()) {
            throw new InputException("its spillover matrix names a channel twice; correct it");
        }
        inverse = invert(spillover.values());
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        List<Integer> needed = Stream.concat(
                        channels.stream(), Arrays.stream(numbers).boxed())
                .distinct()
                .toList();
        // A gap spreads only to the channels that it spills into.
        Matrix shares = new Matrix(numbers.length, needed.size());
        for (int c = 0; c < numbers.length; c++) {
            int place = needed.indexOf(numbers[c]);
            double[] row = new double[needed.size()];
            row[place] = 1;
            for (int from = 0; from < inverse.length && place < inverse.length; from++) {
                row[from] = inverse[from][place];
            }
            shares.setRow(c, row);
        }
        Combinations sums = new Combinations(shares);
        Blockwise unmixing =
                new Blockwise(Arrays.stream(numbers).mapToObj(names()::get).toList()) {
                    @Override
                    double[] values(Block block) {
                        return sums.of(block, (column, index) -> {});
                    }
                };
        return file.feed(needed.stream().mapToInt(Integer::intValue).toArray(), texts, weight)
                .map(unmixing::apply);
    }

    /** Gauss-Jordan elimination with partial pivoting, on S beside the identity. */
    private static double[][] invert(Matrix spillover) {
        int size = spillover.rows();
        double[][] rows = new double[size][];
        for (int r = 0; r < size; r++) {
            rows[r] = Arrays.copyOf(spillover.row(r), 2 * size);
            rows[r][size + r] = 1;
        }
        for (int step = 0; step < size; step++) {
            int c = step;
            Arrays.sort(rows, c, size, Comparator.comparingDouble(row -> -Math.abs(row[c])));
            double pivot = rows[c][c];
            if (!(Math.abs(pivot) > SINGULAR)) {
                throw new InputException("its spillover matrix has no inverse; correct it");
            }
            Arrays.setAll(rows[c], j -> rows[c][j] / pivot);
            for (int r = 0; r < size; r++) {
                double factor = r == c ? 0 : rows[r][c];
                for (int j = 0; j < 2 * size; j++) {
                    rows[r][j] -= factor * rows[c][j];
                }
            }
        }
        return Arrays.stream(rows)
                .map(row -> Arrays.copyOfRange(row, size, 2 * size))
                .toArray(double[][]::new);
    }
}
