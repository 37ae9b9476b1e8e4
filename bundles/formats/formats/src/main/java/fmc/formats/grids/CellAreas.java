package fmc.formats.grids;

import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The areas of a grid's cells on a sphere, from their centres. A cell reaches halfway to each of its neighbours. */
public final class CellAreas {
    private CellAreas() {}

    /** Whether the cells have latitudes, and form rows and columns. Stations and unstructured grids do not. */
    public static boolean areKnown(GridField field) {
        List<String> along = field.latitude().map(Coordinate::dimensions).orElse(List.of());
        boolean together =
                field.longitude().filter(lon -> lon.dimensions().equals(along)).isPresent();
        return along.size() == (together ? 2 : 1);
    }

    /** Each cell's area, as a multiple of the mean. The areas must be {@linkplain #areKnown known}. */
    public static double[] of(GridField field) {
        Coordinate lat = field.latitude().orElseThrow();
        Coordinate lon = field.longitude().orElse(null);
        double[] areas;
        if (lon != null && lat.dimensions().size() == 2) {
            int across = field.dimensions().stream()
                    .filter(axis -> axis.name().equals(lat.dimensions().get(1)))
                    .findFirst()
                    .orElseThrow()
                    .size();
            areas = byCell(field, lat, curvilinear(lat.values(), lon.values(), across));
        } else {
            double[] bands = byCell(field, lat, bands(lat.values()));
            double[] widths = lon == null ? null : byCell(field, lon, widths(lon.values()));
            areas = IntStream.range(0, bands.length)
                    .mapToDouble(c -> bands[c] * (widths == null ? 1 : widths[c]))
                    .toArray();
        }
        // A cell with no position, or with none to tell it from its neighbours, counts as an average one.
        double mean = Arrays.stream(areas).filter(area -> area > 0).average().orElse(1);
        return Arrays.stream(areas).map(area -> area > 0 ? area / mean : 1).toArray();
    }

    private static double[] byCell(GridField field, Coordinate like, double[] values) {
        return field.byCell(new Coordinate("", Map.of(), like.dimensions(), values));
    }

    /** sin(north edge) − sin(south edge). With even steps that is in proportion to cos(latitude), but above 0 at a pole. */
    private static double[] bands(double[] latitudes) {
        int last = latitudes.length - 1;
        double[] sines = new double[last + 2];
        for (int edge = 0; edge <= last + 1 && last > 0; edge++) {
            int pair = Math.max(0, Math.min(edge - 1, last - 1));
            double degrees = latitudes[pair] + (edge - pair - 0.5) * (latitudes[pair + 1] - latitudes[pair]);
            sines[edge] = StrictMath.sin(Math.toRadians(Math.max(-90, Math.min(90, degrees))));
        }
        return IntStream.rangeClosed(0, last)
                .mapToDouble(i -> last == 0 ? 1 : Math.abs(sines[i + 1] - sines[i]))
                .toArray();
    }

    private static double[] widths(double[] longitudes) {
        int last = longitudes.length - 1;
        double[] steps = IntStream.range(0, last)
                .mapToDouble(i -> Math.abs(Math.IEEEremainder(longitudes[i + 1] - longitudes[i], 360)))
                .toArray();
        // A step of more than twice the next is a stretch that the grid leaves out, and belongs to no cell.
        return IntStream.rangeClosed(0, last)
                .mapToDouble(i -> {
                    double before = last == 0 ? 1 : steps[Math.max(0, i - 1)];
                    double after = last == 0 ? 1 : steps[Math.min(i, last - 1)];
                    return Math.max(before, after) > 2 * Math.min(before, after)
                            ? Math.min(before, after)
                            : (before + after) / 2;
                })
                .toArray();
    }

    /** The length of the cross product of the steps along the two axes, by central differences. */
    private static double[] curvilinear(double[] lat, double[] lon, int across) {
        double[][] points = new double[lat.length][];
        Arrays.setAll(points, c -> {
            double phi = Math.toRadians(lat[c]);
            double lambda = Math.toRadians(lon[c]);
            return new double[] {
                StrictMath.cos(phi) * StrictMath.cos(lambda),
                StrictMath.cos(phi) * StrictMath.sin(lambda),
                StrictMath.sin(phi)
            };
        });
        return IntStream.range(0, lat.length)
                .mapToDouble(c -> {
                    double[] u = step(points, c, 1, c % across, across);
                    double[] v = step(points, c, across, c / across, lat.length / across);
                    return StrictMath.hypot(
                            StrictMath.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]),
                            u[0] * v[1] - u[1] * v[0]);
                })
                .toArray();
    }

    /** The mean step at a cell, which has this index along an axis of this size. Its neighbours are a stride away. */
    private static double[] step(double[][] points, int cell, int stride, int index, int size) {
        int back = index > 0 ? 1 : 0;
        int on = index < size - 1 ? 1 : 0;
        return IntStream.range(0, 3)
                .mapToDouble(k -> (points[cell + on * stride][k] - points[cell - back * stride][k]) / (back + on))
                .toArray();
    }
}
