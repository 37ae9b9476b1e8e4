package fmc.formats.grids;

import fmc.api.InputException;
import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import fmc.formats.cells.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the cells of one field in another that is on the same grid. An axis may run the other way, longitudes may start
 * elsewhere, and coordinates may have been rounded.
 */
public final class GridMatch {
    /** Two coordinates are one if they differ by less than this share of the grid's least step. */
    private static final double SHARE_OF_STEP = 0.01;

    /** The same in degrees, or as a share of a level, where there is no step to go by. */
    private static final double WITHOUT_STEP = 1e-3;

    private static final double NEAR_SURFACE_METRES = 10;

    private final GridField wanted;
    private final GridField given;
    private final String place;
    private final String owner;

    /** For each dimension, the given field's index for each of the wanted field's. */
    private final int[][] indices;

    /**
     * @param place where the given field is, for a message
     * @param owner what has the wanted field, such as "the model"
     * @throws InputException if the grids, the levels or the units differ
     */
    public GridMatch(GridField wanted, GridField given, String place, String owner) {
        this.wanted = wanted;
        this.given = given;
        this.place = place;
        this.owner = owner;
        if (!sizes(wanted).equals(sizes(given))) {
            throw otherGrid();
        }
        indices = new int[wanted.dimensions().size()][];
        Arrays.setAll(indices, this::alongAxis);
        checkPositions(wanted.latitude(), given.latitude());
        checkPositions(wanted.longitude(), given.longitude());
        checkLevel();
        if (!UnitSpelling.areAlike(wanted.units(), given.units())) {
            throw new InputException(
                    place,
                    "has " + given.name() + " in " + given.units() + ", but " + owner + " has it in " + wanted.units()
                            + "; convert it, or correct its attribute \"units\"");
        }
    }

    /** The given field's index along a dimension, for each of the wanted field's. */
    public int[] along(int dimension) {
        return indices[dimension];
    }

    /** The given field's cell for each of the wanted field's. */
    public int[] cells() {
        int[] cells = {0};
        for (int[] axis : indices) {
            int[] outer = cells;
            cells = new int[outer.length * axis.length];
            Arrays.setAll(cells, cell -> outer[cell / axis.length] * axis.length + axis[cell % axis.length]);
        }
        return cells;
    }

    private static List<Integer> sizes(GridField field) {
        return field.dimensions().stream().map(Dimension::size).toList();
    }

    private int[] alongAxis(int dimension) {
        int size = wanted.dimensions().get(dimension).size();
        Coordinate ours = wanted.axis(wanted.dimensions().get(dimension).name()).orElse(null);
        Coordinate theirs = given.axis(given.dimensions().get(dimension).name()).orElse(null);
        int[] found = IntStream.range(0, size).toArray();
        if (ours == null || theirs == null) {
            return found;
        }
        double[] from = comparable(ours);
        double[] to = comparable(theirs);
        double step = IntStream.range(1, size)
                .mapToDouble(i -> Math.abs(from[i] - from[i - 1]))
                .min()
                .orElse(0);
        double tolerance = size > 1 ? SHARE_OF_STEP * step : WITHOUT_STEP;
        int at = 0;
        for (int i = 0; i < size; i++) {
            // Axes mostly run alike, so the search goes on from the last match.
            for (int tried = 0; distance(ours, from[i], to[at]) > tolerance; tried++) {
                if (tried == size) {
                    throw otherGrid();
                }
                at = (at + 1) % size;
            }
            found[i] = at;
            at = (at + 1) % size;
        }
        return found;
    }

    private static double[] comparable(Coordinate coordinate) {
        double scale = UnitSpelling.pascals(coordinate.units());
        return Arrays.stream(coordinate.values()).map(value -> value * scale).toArray();
    }

    private static double distance(Coordinate kind, double first, double second) {
        return Math.abs(
                kind.units().equals(GridField.DEGREES_EAST) ? Math.IEEEremainder(first - second, 360) : first - second);
    }

    /** Compares latitudes or longitudes that are not axes of both fields, as on a curvilinear grid. */
    private void checkPositions(Optional<Coordinate> ours, Optional<Coordinate> theirs) {
        if (ours.isEmpty()
                || theirs.isEmpty()
                || (wanted.axis(ours.get().name()).isPresent()
                        && given.axis(theirs.get().name()).isPresent())) {
            return;
        }
        double[] from = wanted.byCell(ours.get());
        double[] to = given.byCell(theirs.get());
        int[] cells = cells();
        for (int cell = 0; cell < cells.length; cell++) {
            if (distance(ours.get(), from[cell], to[cells[cell]]) > WITHOUT_STEP) {
                throw otherGrid();
            }
        }
    }

    private void checkLevel() {
        Coordinate ours = level(wanted).orElse(null);
        Coordinate theirs = level(given).orElse(null);
        if (ours != null
                && theirs != null
                && !(isNearSurface(ours) && isNearSurface(theirs))
                && Math.abs(comparable(ours)[0] - comparable(theirs)[0])
                        > WITHOUT_STEP * Math.abs(comparable(ours)[0])) {
            throw new InputException(
                    place,
                    "has " + given.name() + " at " + span(theirs) + ", but " + owner + " has it at " + span(ours)
                            + "; give files of one level, or set data.level");
        }
    }

    /** Climate models give their surface fields at heights of their own, such as 1.5 or 2 m. */
    private static boolean isNearSurface(Coordinate level) {
        return level.name().equals("height") && level.values()[0] <= NEAR_SURFACE_METRES;
    }

    private static Optional<Coordinate> level(GridField field) {
        return field.coordinates().stream()
                .filter(c ->
                        c.dimensions().isEmpty() && "Z".equals(c.attributes().get("axis")))
                .findFirst();
    }

    private InputException otherGrid() {
        boolean located = wanted.latitude().isPresent();
        return new InputException(
                place,
                "is on another grid than " + owner + ": it has " + describe(given) + ", and " + owner + " has "
                        + describe(wanted)
                        + (located
                                ? "; regrid it, or cut out the same region with data.latitude and data.longitude"
                                : "; give arrays of one shape"));
    }

    /** A grid in words, as in "73 × 144 cells (lat 90 to -90, lon 0 to 357.5)". */
    public static String describe(GridField field) {
        String spans = field.coordinates().stream().map(GridMatch::span).collect(Collectors.joining(", "));
        String shape = field.dimensions().isEmpty()
                ? "one cell"
                : sizes(field).stream().map(String::valueOf).collect(Collectors.joining(" × ", "", " cells"));
        return spans.isEmpty() ? shape : shape + " (" + spans + ")";
    }

    private static String span(Coordinate coordinate) {
        double[] known =
                Arrays.stream(coordinate.values()).filter(Double::isFinite).toArray();
        if (coordinate.dimensions().size() > 1) {
            Arrays.sort(known);
        }
        return coordinate.name()
                + (known.length > 0 ? " " + Cells.ofFloat((float) known[0]) : "")
                + (known.length > 1 ? " to " + Cells.ofFloat((float) known[known.length - 1]) : "")
                + (coordinate.units().startsWith("degree") ? "" : (" " + coordinate.units()).stripTrailing());
    }
}
