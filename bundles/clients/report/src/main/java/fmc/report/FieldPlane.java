package fmc.report;

import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A picture's worth of a field: two of its dimensions, at one index of each other, such as one level.
 *
 * @param name the field's, with those indices
 * @param start the cell at which both its axes are at 0
 */
record FieldPlane(GridField field, String name, int start, PlaneAxis y, PlaneAxis x) {
    /**
     * One side of the picture.
     *
     * @param values its coordinate, or else its indices
     * @param step the cells from one index to the next
     * @param reversed whether the picture starts at its last index
     */
    record PlaneAxis(String name, String units, double[] values, int step, boolean reversed) {
        /** One index in so many, in the picture's order. */
        int[] indices(int stride) {
            return IntStream.iterate(0, i -> i < values.length, i -> i + stride)
                    .map(i -> reversed ? values.length - 1 - i : i)
                    .toArray();
        }
    }

    /** The planes of a field: across its last two dimensions if it has coordinates, and otherwise its two longest. */
    static Stream<FieldPlane> of(GridField field) {
        List<Dimension> all = field.dimensions();
        boolean scattered = field.latitude()
                .filter(lat -> field.longitude()
                                .filter(lon -> lon.dimensions().equals(lat.dimensions()))
                                .isPresent()
                        && lat.dimensions().size() == 1)
                .isPresent();
        if (all.size() < 2 || scattered) {
            return Stream.empty();
        }
        int[] plane = IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        d -> field.coordinates().isEmpty() ? all.get(d).size() : 0))
                .skip(all.size() - 2L)
                .mapToInt(d -> d)
                .sorted()
                .toArray();
        PlaneAxis y = axis(field, plane[0], field.latitude(), -1);
        PlaneAxis x = axis(field, plane[1], Optional.empty(), 1);
        Stream<FieldPlane> planes = Stream.of(new FieldPlane(field, field.name(), 0, y, x));
        for (int d : IntStream.range(0, all.size())
                .filter(d -> d != plane[0] && d != plane[1])
                .toArray()) {
            PlaneAxis other = axis(field, d, Optional.empty(), 1);
            planes = planes.flatMap(outer -> IntStream.range(0, other.values.length)
                    .mapToObj(i -> new FieldPlane(
                            field,
                            (outer.name + " at " + other.name + " " + ChartJson.rounded(other.values[i]) + " "
                                            + other.units)
                                    .strip(),
                            outer.start + i * other.step,
                            y,
                            x)));
        }
        return planes;
    }

    /** A coordinate rises (1) or falls (−1) along the picture. The guide, if any, decides in place of the axis's own. */
    private static PlaneAxis axis(GridField field, int d, Optional<Coordinate> guide, int direction) {
        Dimension dimension = field.dimensions().get(d);
        int step = field.dimensions().stream()
                .skip(d + 1L)
                .mapToInt(Dimension::size)
                .reduce(1, Math::multiplyExact);
        Optional<Coordinate> own = field.axis(dimension.name());
        double[] byCell = guide.or(() -> own).map(field::byCell).orElse(new double[0]);
        double rises = IntStream.range(step, byCell.length)
                .filter(cell -> cell / step % dimension.size() > 0)
                .mapToDouble(cell -> Math.signum(byCell[cell] - byCell[cell - step]))
                .filter(Double::isFinite)
                .sum();
        return new PlaneAxis(
                dimension.name(),
                own.map(Coordinate::units).orElse(""),
                own.map(Coordinate::values)
                        .orElseGet(() -> IntStream.range(0, dimension.size())
                                .asDoubleStream()
                                .toArray()),
                step,
                rises * direction < 0);
    }

    int cells() {
        return x.values.length * y.values.length;
    }

    /** The picture's height over its width. On a globe, a degree east is as wide as it is at the middle latitude. */
    double aspect() {
        double aspect = (double) y.values.length / x.values.length;
        if (y.units.equals(GridField.DEGREES_NORTH)
                && x.units.equals(GridField.DEGREES_EAST)
                && Math.min(x.values.length, y.values.length) > 1) {
            double middle = Math.toRadians(y.values[0] + y.values[y.values.length - 1]) / 2;
            aspect *= Math.abs((y.values[1] - y.values[0]) / Math.IEEEremainder(x.values[1] - x.values[0], 360))
                    / Math.cos(middle);
        }
        return aspect > 0 ? Math.max(0.2, Math.min(3, aspect)) : 1;
    }
}
