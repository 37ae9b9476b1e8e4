package fmc.api.source;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Columns that are the cells of one quantity on a grid, such as pressure by latitude and longitude, or an image's
 * pixels.
 *
 * @param attributes what it is, under the names of the CF conventions: {@code units}, {@code long_name} and so on
 * @param dimensions the grid's axes, of which the last varies fastest
 * @param columns the name of each cell's column
 */
public record GridField(
        String name,
        Map<String, String> attributes,
        List<Dimension> dimensions,
        List<Coordinate> coordinates,
        List<String> columns) {
    public static final String UNITS = "units";

    /** The units that make a coordinate the latitude, and the longitude. */
    public static final String DEGREES_NORTH = "degrees_north";

    public static final String DEGREES_EAST = "degrees_east";

    public record Dimension(String name, int size) {}

    /**
     * Where the cells are.
     *
     * @param dimensions those of the field's that it varies along: one for an axis, two for the latitude of a curvilinear
     *     grid, and none for the level of the whole field. The last varies fastest in the values
     */
    public record Coordinate(String name, Map<String, String> attributes, List<String> dimensions, double[] values) {
        /** Empty if it has none. */
        public String units() {
            return attributes.getOrDefault(UNITS, "");
        }
    }

    public GridField {
        if (size(dimensions) != columns.size()) {
            throw new IllegalArgumentException(columns.size() + " columns do not fill " + dimensions);
        }
        for (Coordinate coordinate : coordinates) {
            List<Dimension> own = dimensions.stream()
                    .filter(axis -> coordinate.dimensions.contains(axis.name))
                    .toList();
            if (own.size() != coordinate.dimensions.size() || size(own) != coordinate.values.length) {
                throw new IllegalArgumentException("the coordinate " + coordinate.name + " does not fit " + dimensions);
            }
        }
    }

    /** A field with a shape, and nothing to say where its cells are. */
    public GridField(String name, List<Dimension> dimensions, List<String> columns) {
        this(name, Map.of(), dimensions, List.of(), columns);
    }

    private static long size(List<Dimension> dimensions) {
        return dimensions.stream().mapToLong(Dimension::size).reduce(1, Math::multiplyExact);
    }

    /** Empty if it has none. */
    public String units() {
        return attributes.getOrDefault(UNITS, "");
    }

    public Optional<Coordinate> latitude() {
        return coordinates.stream().filter(c -> c.units().equals(DEGREES_NORTH)).findFirst();
    }

    public Optional<Coordinate> longitude() {
        return coordinates.stream().filter(c -> c.units().equals(DEGREES_EAST)).findFirst();
    }

    /** The coordinate that varies along this dimension alone, and has its name. */
    public Optional<Coordinate> axis(String dimension) {
        return coordinates.stream()
                .filter(c -> c.name.equals(dimension) && c.dimensions.size() == 1)
                .findFirst();
    }

    /** A coordinate's value at each cell. */
    public double[] byCell(Coordinate coordinate) {
        List<String> names = dimensions.stream().map(Dimension::name).toList();
        int[] sources = new int[columns.size()];
        for (String dimension : coordinate.dimensions) {
            int axis = names.indexOf(dimension);
            int length = dimensions.get(axis).size;
            int stride = (int) size(dimensions.subList(axis + 1, dimensions.size()));
            Arrays.setAll(sources, cell -> sources[cell] * length + cell / stride % length);
        }
        return Arrays.stream(sources)
                .mapToDouble(source -> coordinate.values[source])
                .toArray();
    }

    /** Each cell's index among some columns, or −1 where they lack it. */
    public int[] indicesIn(List<String> names) {
        Map<String, Integer> indices = new HashMap<>();
        names.forEach(column -> indices.put(column, indices.size()));
        return columns.stream()
                .mapToInt(column -> indices.getOrDefault(column, -1))
                .toArray();
    }

    public GridField withAttributes(Map<String, String> others) {
        return new GridField(name, others, dimensions, coordinates, columns);
    }
}
