package fmc.data.transform;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.compute.linalg.MatrixInverse;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.ForwardingSheet;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file's table with true = observed · S⁻¹ in the channels of the spillover matrix S. */
final class CompensatedSheet extends ForwardingSheet {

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
        inverse = MatrixInverse.of(asShares(inColumnOrder(spillover)))
                .orElseThrow(() -> new InputException("its spillover matrix has no inverse; correct it"))
                .toRows();
    }

    /** A matrix with 100 all along its diagonal is in per cent. */
    private static Matrix asShares(Matrix spillover) {
        if (!IntStream.range(0, spillover.rows()).allMatch(r -> spillover.get(r, r) == 100)) {
            return spillover;
        }
        Matrix shares = new Matrix(spillover.rows(), spillover.columns());
        for (int r = 0; r < shares.rows(); r++) {
            shares.setRow(
                    r, Arrays.stream(spillover.row(r)).map(value -> value / 100).toArray());
        }
        return shares;
    }

    /**
     * The matrix with its rows in the order of its columns. Rows that are not named by channel, but by dye or by
     * number, must be in that order already. Each channel then has the same share of its own signal, on the diagonal.
     */
    private Matrix inColumnOrder(MatrixFile spillover) {
        Matrix values = spillover.values();
        List<Integer> places = spillover.rows().stream()
                .map(name -> file.names().contains(name)
                        ? file.names().indexOf(name)
                        : file.aliases().getOrDefault(name, -1))
                .map(channels::indexOf)
                .toList();
        if (!places.contains(-1) && new HashSet<>(places).size() == values.rows()) {
            Matrix ordered = new Matrix(values.rows(), values.columns());
            for (int r = 0; r < values.rows(); r++) {
                ordered.setRow(places.get(r), values.row(r));
            }
            return ordered;
        }
        for (int r = 0; r < places.size(); r++) {
            String name = spillover.rows().get(r);
            if (places.get(r) < 0
                    ? !Cells.isNumber(name) && values.get(r, r) != values.get(0, 0)
                    : places.get(r) != r) {
                throw new InputException("the row " + Cells.show(name) + " of its spillover matrix is out of order;"
                        + " in \"path\", name each row by its channel, or put the rows in the columns' order");
            }
        }
        return values;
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
        LinearCombinations sums = new LinearCombinations(shares);
        BlockMapping unmixing =
                new BlockMapping(Arrays.stream(numbers).mapToObj(names()::get).toList()) {
                    @Override
                    double[] values(Block block) {
                        return sums.of(block, (column, index) -> {});
                    }
                };
        return file.feed(needed.stream().mapToInt(Integer::intValue).toArray(), texts, weight)
                .map(unmixing::apply);
    }
}
