package fmc.netcdf.series;

import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.formats.cells.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Names the columns of a field by its cells' places, as in slp_52.5N_10W, z_500_52.5N_10W or, on a curvilinear grid, tos_12_40. */
final class CellNames {
    private CellNames() {}

    static List<String> of(String name, GridField shape) {
        List<String> names = List.of(name);
        for (GridField.Dimension dimension : shape.dimensions()) {
            List<String> places = shape.axis(dimension.name())
                    .map(CellNames::places)
                    .filter(found -> Set.copyOf(found).size() == dimension.size())
                    .orElseGet(() -> IntStream.range(0, dimension.size())
                            .mapToObj(Integer::toString)
                            .toList());
            List<String> longer = new ArrayList<>(names.size() * places.size());
            for (String stem : names) {
                places.forEach(place -> longer.add(stem + "_" + place));
            }
            names = longer;
        }
        return names;
    }

    private static List<String> places(Coordinate axis) {
        return Arrays.stream(axis.values())
                .mapToObj(value -> switch (axis.units()) {
                    case GridField.DEGREES_NORTH -> rounded(Math.abs(value)) + (value < 0 ? "S" : "N");
                    case GridField.DEGREES_EAST -> {
                        double east = 180 - Math.floorMod(Math.round(1e4 * (180 - value)), 3_600_000) / 1e4;
                        yield rounded(Math.abs(east)) + (east < 0 ? "W" : "E");
                    }
                    default -> number(value);
                })
                .toList();
    }

    /** To four decimals, which hides what float32 adds. */
    private static String rounded(double degrees) {
        return Cells.of(Math.rint(1e4 * degrees) / 1e4);
    }

    /** In the fewest digits that give it back, in float32 if it is one. */
    static String number(double value) {
        return (float) value == value && value != Math.rint(value) ? Cells.ofFloat((float) value) : Cells.of(value);
    }
}
