package fmc.netcdf.cf;

import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import fmc.formats.files.Limits;
import fmc.formats.grids.GridMatch;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one variable that are read. Its dimensions are put in the order level, latitude, longitude, whatever the file's
 * is. Any other dimension is fixed at one index.
 */
public final class VariableGrid {
    /** ERA5 files that reach into the last months have this dimension, with each step's values at one index of it. */
    private static final String VERSIONS = "expver";

    private final NetcdfFile file;
    private final NetcdfVariable variable;
    private final GridChoice choice;
    private final @Nullable NetcdfVariable latitude;
    private final @Nullable NetcdfVariable longitude;
    private final List<GridDimension> kept = new ArrayList<>();
    private final List<GridDimension> fixed = new ArrayList<>();
    private final Set<String> vertical = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    public VariableGrid(NetcdfFile file, NetcdfVariable variable, TimeAxis time, GridChoice choice) {
        this.file = file;
        this.variable = variable;
        this.choice = choice;
        List<String> others = new ArrayList<>(variable.dimensions());
        others.remove(time.dimension());
        if (Set.copyOf(variable.dimensions()).size() < variable.dimensions().size()) {
            throw file.file().fault(variable + " has one dimension twice; choose another variable");
        }
        latitude = position(others, CfCoordinates::isLatitude);
        longitude = position(others, CfCoordinates::isLongitude);
        List<String> horizontal = horizontal(others);
        others.removeAll(horizontal);
        chooseLevels(others);
        horizontal.forEach(name -> kept.add(selected(name)));
        cutRegion();
        Limits.check(file.file().toString(), 1, (long)
                kept.stream().mapToDouble(GridDimension::size).reduce(1, (a, b) -> a * b));
    }

    /** A position that varies along some of these dimensions. It may have that of time too, as in WRF's files. */
    private @Nullable NetcdfVariable position(List<String> dimensions, Predicate<NetcdfVariable> kind) {
        return CfCoordinates.find(
                        file,
                        variable,
                        variable.dimensions(),
                        kind.and(found -> !Collections.disjoint(found.dimensions(), dimensions)))
                .orElse(null);
    }

    /** Those of the latitude and the longitude, or else the last two that are not vertical. */
    private List<String> horizontal(List<String> dimensions) {
        List<String> located = Stream.of(latitude, longitude)
                .filter(Objects::nonNull)
                .flatMap(position -> position.dimensions().stream())
                .filter(dimensions::contains)
                .distinct()
                .toList();
        List<String> level = dimensions.stream()
                .filter(name -> !CfCoordinates.isVertical(file, name) && variable.size(name) > 1)
                .toList();
        return located.isEmpty() ? level.subList(Math.max(0, level.size() - 2), level.size()) : located;
    }

    private GridDimension selected(String name) {
        GridDimension whole = GridDimension.whole(file, variable, name);
        Double value = choice.select().get(name);
        return value == null ? whole : whole.withValues(List.of(value), file.file());
    }

    private void chooseLevels(List<String> names) {
        names.stream()
                .filter(name -> CfCoordinates.isVertical(file, name))
                .limit(1)
                .forEach(vertical::add);
        for (String name : names) {
            GridDimension dimension = selected(name);
            if (vertical.contains(name) && !choice.levels().isEmpty()) {
                dimension = dimension.withValues(choice.levels(), file.file());
            } else if (dimension.size() > 1 && !name.equals(VERSIONS)) {
                throw file.file()
                        .fault(variable + " has " + dimension.size() + " values of " + name + ": " + dimension.listed()
                                + (vertical.contains(name)
                                        ? "; choose one or several with data.level"
                                        : "; choose one by setting data.select to \"" + name + "=VALUE\""));
            }
            (dimension.size() > 1 && !name.equals(VERSIONS) ? kept : fixed).add(dimension);
        }
    }

    /** Cuts the axes to the region. Where positions are no axes, it keeps the rows and columns that reach into it. */
    private void cutRegion() {
        if ((latitude == null && !choice.latitude().isEmpty())
                || (longitude == null && !choice.longitude().isEmpty())) {
            throw file.file()
                    .fault(
                            variable
                                    + " has no latitudes or longitudes to choose a region by; leave out data.latitude and data.longitude");
        }
        for (int d = 0; d < kept.size(); d++) {
            GridDimension dimension = kept.get(d);
            if (isAxisOf(longitude, dimension) && dimension.repeatsFirstMeridian()) {
                notes.add("the last longitude is the first again, so it is left out");
                kept.set(d, dimension.at(IntStream.range(0, dimension.size() - 1)));
            }
        }
        if (choice.latitude().isEmpty() && choice.longitude().isEmpty()) {
            return;
        }
        GridField whole = shape();
        boolean[] inside = inside(whole);
        if (IntStream.range(0, inside.length).noneMatch(cell -> inside[cell])) {
            throw file.file()
                    .fault("has no cell in that region, among its " + GridMatch.describe(whole)
                            + "; correct data.latitude or data.longitude");
        }
        int stride = inside.length;
        for (int d = 0; d < kept.size(); d++) {
            GridDimension dimension = kept.get(d);
            stride /= dimension.size();
            boolean[] reaches = new boolean[dimension.size()];
            for (int cell = 0; cell < inside.length; cell++) {
                reaches[cell / stride % reaches.length] |= inside[cell];
            }
            kept.set(
                    d,
                    isAxisOf(longitude, dimension) && !choice.longitude().isEmpty()
                            ? dimension.eastwards(choice)
                            : dimension.where(p -> reaches[p]));
        }
    }

    private static boolean isAxisOf(@Nullable NetcdfVariable position, GridDimension dimension) {
        return position != null && position.isAxis() && position.name().equals(dimension.name());
    }

    /** Which cells of a field lie in the region. The others are missing in every row. */
    public boolean[] inside(GridField field) {
        double[] north = field.latitude().map(field::byCell).orElse(null);
        double[] east = field.longitude().map(field::byCell).orElse(null);
        boolean[] inside = new boolean[field.columns().size()];
        for (int cell = 0; cell < inside.length; cell++) {
            inside[cell] = (north == null || choice.hasLatitude(north[cell]))
                    && (east == null || choice.hasLongitude(east[cell]));
        }
        return inside;
    }

    /** The grid, with columns that have no names yet. */
    public GridField shape() {
        List<Coordinate> coordinates = new ArrayList<>();
        for (GridDimension dimension :
                Stream.concat(fixed.stream(), kept.stream()).toList()) {
            if (dimension.axis() != null && !dimension.name().equals(VERSIONS)) {
                coordinates.add(coordinate(
                        dimension.axis(),
                        kept.contains(dimension) ? List.of(dimension.name()) : List.of(),
                        dimension.values()));
            }
        }
        for (NetcdfVariable position : Stream.of(latitude, longitude)
                .filter(found -> found != null && !found.isAxis())
                .toList()) {
            coordinates.add(cut(position));
        }
        scalarLevel()
                .ifPresent(level -> coordinates.add(coordinate(level, List.of(), CfCoordinates.values(file, level))));
        int cells = kept.stream().mapToInt(GridDimension::size).reduce(1, Math::multiplyExact);
        return new GridField(
                variable.name(),
                CfCoordinates.description(variable),
                kept.stream()
                        .map(dimension -> new Dimension(dimension.name(), dimension.size()))
                        .toList(),
                coordinates,
                Collections.nCopies(cells, ""));
    }

    /** The level of a variable that has no vertical dimension, as when one was cut from a larger file. */
    private Optional<NetcdfVariable> scalarLevel() {
        return variable.names("coordinates").stream()
                .flatMap(name -> file.variable(name).stream())
                .filter(level -> vertical.isEmpty()
                        && level.dimensions().isEmpty()
                        && CfCoordinates.isVertical(file, level.name()))
                .findFirst();
    }

    /** Whether the variable has levels to choose from, or is at the one that was chosen. */
    public boolean hasChosenLevels() {
        return !vertical.isEmpty()
                || scalarLevel()
                        .filter(level -> choice.levels().stream()
                                .allMatch(asked -> GridChoice.matches(
                                        asked, CfCoordinates.values(file, level)[0], level.text(GridField.UNITS))))
                        .isPresent();
    }

    /** A latitude or longitude that is no axis, at the cells that are read and at the first step. */
    private Coordinate cut(NetcdfVariable position) {
        int[] shape = position.dimensions().stream()
                .mapToInt(name ->
                        kept.stream().anyMatch(dimension -> dimension.name().equals(name)) ? position.size(name) : 1)
                .toArray();
        double[] all = CfCoordinates.values(file, position.cutTo(shape));
        long[] strides = ChunkedArray.denseStrides(shape, 1);
        int[] sources = {0};
        List<GridDimension> along = kept.stream()
                .filter(dimension -> position.dimensions().contains(dimension.name()))
                .toList();
        for (GridDimension dimension : along) {
            int stride = (int) strides[position.dimensions().indexOf(dimension.name())];
            sources = Arrays.stream(sources)
                    .flatMap(outer -> Arrays.stream(dimension.indices()).map(index -> outer + index * stride))
                    .toArray();
        }
        return coordinate(
                position,
                along.stream().map(GridDimension::name).toList(),
                Arrays.stream(sources).mapToDouble(source -> all[source]).toArray());
    }

    private Coordinate coordinate(NetcdfVariable of, List<String> along, double[] values) {
        Map<String, String> attributes = CfCoordinates.description(of);
        boolean position = of.equals(latitude) || of.equals(longitude);
        if (position) {
            attributes.put(GridField.UNITS, of.equals(latitude) ? GridField.DEGREES_NORTH : GridField.DEGREES_EAST);
        } else if (vertical.contains(of.name()) || of.dimensions().isEmpty()) {
            attributes.put("axis", "Z");
        } else if (of.text(GridField.UNITS).startsWith("degree")) {
            // A rotated grid's axes are no latitude and longitude, whatever their units say.
            attributes.put(GridField.UNITS, "degrees");
        }
        boolean radians = position && of.text(GridField.UNITS).startsWith("rad");
        return new Coordinate(
                of.name(),
                attributes,
                along,
                radians ? Arrays.stream(values).map(Math::toDegrees).toArray() : values);
    }

    /** Which of the variable's dimensions each of the grid's is. */
    public int[] storedDimensions() {
        return kept.stream()
                .mapToInt(dimension -> variable.dimensions().indexOf(dimension.name()))
                .toArray();
    }

    /** The stored indices along one of the grid's dimensions. */
    public int[] indices(int dimension) {
        return kept.get(dimension).indices();
    }

    /** The indices along the fixed dimensions, with 0 for the others. If there are several such, each fills the gaps of those before it. */
    public List<int[]> layers() {
        int[] first = new int[variable.dimensions().size()];
        fixed.forEach(dimension -> first[variable.dimensions().indexOf(dimension.name())] =
                dimension.indices()[0]);
        return fixed.stream()
                .filter(dimension -> dimension.name().equals(VERSIONS))
                .findFirst()
                .map(versions -> Arrays.stream(versions.indices())
                        .mapToObj(index -> {
                            int[] layer = first.clone();
                            layer[variable.dimensions().indexOf(VERSIONS)] = index;
                            return layer;
                        })
                        .toList())
                .orElse(List.of(first));
    }

    public List<String> notes() {
        return notes;
    }
}
