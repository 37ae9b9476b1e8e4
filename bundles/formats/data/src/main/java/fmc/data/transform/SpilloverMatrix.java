package fmc.data.transform;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.source.Sheet;
import fmc.compute.linalg.MatrixInverse;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.CompensatedNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Matches a spillover matrix S, which has a row for each dye and a column for each detector, to one file's channels. */
final class SpilloverMatrix {
    static final String MARKED = "its channels' names say that it was saved compensated";

    private final Sheet file;
    private final Map<String, Integer> aliases;
    private final MatrixFile matrix;

    /** The file's column for each of the matrix's, or −1. */
    private final List<Integer> channels;

    private final List<String> notes = new ArrayList<>();

    private SpilloverMatrix(Sheet file, MatrixFile matrix) {
        this.file = file;
        this.matrix = matrix;
        aliases = file.aliases();
        channels = matrix.columns().stream().map(this::find).toList();
    }

    /** @param force whether to compensate even the channels that are named as compensated */
    static Unmixing unmixing(Sheet file, MatrixFile given, boolean force) {
        Matrix values = given.values();
        MatrixFile wide = values.rows() > values.columns()
                ? new MatrixFile(given.rows(), values.transpose(), given.columns())
                : given;
        return new SpilloverMatrix(file, wide).unmixing(force);
    }

    /** Programs rewrite a channel's punctuation, as in FITC.A, and FlowJo adds its marker, as in "FITC-A :: CD3". */
    private int find(String name) {
        int exact = file.names().contains(name) ? file.names().indexOf(name) : aliases.getOrDefault(name, -1);
        if (exact >= 0) {
            return exact;
        }
        String wanted = plain(name);
        int[] alike = IntStream.range(0, file.names().size())
                .filter(c -> plain(file.names().get(c)).equals(wanted))
                .toArray();
        return alike.length == 1 ? alike[0] : -1;
    }

    private static String plain(String name) {
        String channel = name.replaceFirst("\\s*::.*", "");
        return CompensatedNames.original(channel)
                .orElse(channel)
                .replaceAll("[^\\p{L}\\p{N}]", "")
                .toLowerCase(Locale.ROOT);
    }

    private Unmixing unmixing(boolean force) {
        int[] present = IntStream.range(0, channels.size())
                .filter(c -> channels.get(c) >= 0)
                .toArray();
        List<Integer> detectors = Arrays.stream(present).mapToObj(channels::get).toList();
        if (present.length == 0) {
            throw new InputException("it has none of the channels of its spillover matrix, such as "
                    + Cells.show(matrix.columns().get(0)) + "; give \"compensate\" a matrix that names its channels");
        } else if (new HashSet<>(detectors).size() < detectors.size()) {
            throw new InputException("its spillover matrix names a channel twice; correct it");
        } else if (!force && isMarked(present)) {
            return Unmixing.none(file, MARKED);
        }
        if (present.length < channels.size()) {
            notes.add(file.place() + " is compensated without the channels of its spillover matrix that it lacks: "
                    + IntStream.range(0, channels.size())
                            .filter(c -> channels.get(c) < 0)
                            .mapToObj(matrix.columns()::get)
                            .collect(Collectors.joining(", ")));
        }
        return matrix.values().rows() == channels.size() ? square(present, detectors) : spectral(present, detectors);
    }

    /** Whether the channels that take part in the spill are named as compensated. */
    private boolean isMarked(int[] present) {
        Map<Boolean, List<Integer>> marked = Arrays.stream(present)
                .boxed()
                .collect(Collectors.partitioningBy(
                        c -> CompensatedNames.original(file.names().get(channels.get(c)))
                                .isPresent()));
        if (marked.getOrDefault(true, List.of()).isEmpty()) {
            return false;
        }
        for (int c : marked.getOrDefault(false, List.of())) {
            if (Arrays.stream(matrix.values().transpose().row(c))
                            .filter(share -> share != 0)
                            .count()
                    > 1) {
                throw new InputException("some channels of its spillover matrix are named as compensated, but "
                        + Cells.show(matrix.columns().get(c)) + " is not; export all of them compensated, or none");
            }
        }
        return true;
    }

    /** true = observed · S⁻¹. A row of zeros pads the matrix for a detector that has no dye. */
    private Unmixing square(int[] present, List<Integer> detectors) {
        Matrix ordered = inColumnOrder();
        int[] dyes = Arrays.stream(present)
                .filter(r -> Arrays.stream(ordered.row(r)).anyMatch(share -> share != 0))
                .toArray();
        boolean perCent = Arrays.stream(dyes).allMatch(r -> ordered.get(r, r) == 100);
        return new Unmixing(
                detectors,
                Arrays.stream(dyes).mapToObj(channels::get).toList(),
                List.of(),
                inverse(part(ordered, dyes, present, perCent)),
                notes);
    }

    /** With more detectors than dyes, the signals are those that explain the detectors with the least squared error. */
    private Unmixing spectral(int[] present, List<Integer> detectors) {
        Matrix values = matrix.values();
        int[] dyes = IntStream.range(0, values.rows()).toArray();
        boolean perCent = Arrays.stream(dyes)
                .allMatch(r -> Arrays.stream(values.row(r)).max().orElseThrow() == 100);
        Matrix spectra = part(values, dyes, present, perCent);
        Matrix weights = inverse(spectra);
        // Spectra are hardly ever negative, and their inverse must be wherever they overlap.
        if (negativeShare(spectra) > negativeShare(weights) + 1e-6) {
            if (present.length < channels.size()) {
                throw new InputException("its unmixing matrix is inverted already, so it needs every detector;"
                        + " give the dyes' spectra as \"path\"");
            }
            notes.add("the unmixing matrix has more negative values than its inverse, so it is applied as it is");
            weights = spectra.transpose();
        }
        List<Integer> signals = new ArrayList<>();
        List<String> added = new ArrayList<>();
        for (String dye : matrix.rows()) {
            int own = find(dye);
            signals.add(own >= 0 ? own : file.names().size() + added.size());
            if (own < 0) {
                added.add(dye);
            }
        }
        if (new HashSet<>(signals).size() < dyes.length || new HashSet<>(added).size() < added.size()) {
            throw new InputException("its unmixing matrix names a dye twice; correct it");
        }
        return new Unmixing(detectors, signals, added, weights, notes);
    }

    private static double negativeShare(Matrix values) {
        return -Arrays.stream(values.values()).filter(value -> value < 0).sum()
                / Arrays.stream(values.values()).map(Math::abs).sum();
    }

    private static Matrix part(Matrix values, int[] rows, int[] columns, boolean perCent) {
        Matrix part = new Matrix(rows.length, columns.length);
        Arrays.setAll(
                part.values(),
                i -> values.get(rows[i / columns.length], columns[i % columns.length]) / (perCent ? 100 : 1));
        return part;
    }

    private static Matrix inverse(Matrix spillover) {
        return (spillover.rows() == spillover.columns() ? MatrixInverse.of(spillover) : MatrixInverse.ofWide(spillover))
                .orElseThrow(() -> new InputException("its spillover matrix has no inverse; correct it"));
    }

    /**
     * The matrix with its rows in the order of its columns. Rows that are not named by channel, but by dye or by
     * number, must be in that order already. Each channel then has the same share of its own signal, on the diagonal.
     */
    private Matrix inColumnOrder() {
        Matrix values = matrix.values();
        List<Integer> places = matrix.rows().stream()
                .map(name -> find(name) >= 0
                        ? channels.indexOf(find(name))
                        : matrix.columns().indexOf(name))
                .toList();
        if (!places.contains(-1) && new HashSet<>(places).size() == values.rows()) {
            return Matrix.byRow(values.rows(), r -> values.row(places.indexOf(r)));
        }
        for (int r = 0; r < places.size(); r++) {
            String name = matrix.rows().get(r);
            if (places.get(r) < 0
                    ? !Cells.isNumber(name) && values.get(r, r) != values.get(0, 0)
                    : places.get(r) != r) {
                throw new InputException("the row " + Cells.show(name) + " of its spillover matrix is out of order;"
                        + " in \"path\", name each row by its channel, or put the rows in the columns' order");
            }
        }
        return values;
    }
}
