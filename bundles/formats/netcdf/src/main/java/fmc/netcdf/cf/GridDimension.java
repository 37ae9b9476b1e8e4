package fmc.netcdf.cf;

import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One of a variable's dimensions, and the indices along it that are read.
 *
 * @param axis its coordinate, if it has one
 * @param values the coordinate at each index that is read, or else the index
 */
record GridDimension(String name, @Nullable NetcdfVariable axis, int[] indices, double[] values) {
    /** What float32 may add to a longitude, in degrees. */
    private static final double ROUNDING = 1e-4;

    private static final int MOST_LISTED = 40;

    static GridDimension whole(NetcdfFile file, NetcdfVariable variable, String name) {
        Limits.check(file.file().toString(), 1, variable.size(name));
        NetcdfVariable axis = file.axis(name)
                .filter(found -> found.size(name) == variable.size(name))
                .orElse(null);
        int[] all = IntStream.range(0, variable.size(name)).toArray();
        return new GridDimension(
                name,
                axis,
                all,
                axis == null ? Arrays.stream(all).asDoubleStream().toArray() : CfCoordinates.values(file, axis));
    }

    int size() {
        return indices.length;
    }

    /** Some of these, by their places here. */
    GridDimension at(IntStream places) {
        int[] chosen = places.toArray();
        return new GridDimension(
                name,
                axis,
                Arrays.stream(chosen).map(p -> indices[p]).toArray(),
                Arrays.stream(chosen).mapToDouble(p -> values[p]).toArray());
    }

    GridDimension where(IntPredicate place) {
        return at(IntStream.range(0, size()).filter(place));
    }

    /** Those with these values, in their order. A value as it is stored comes before one in other units. */
    GridDimension withValues(List<Double> wanted, DataFile file) {
        return at(wanted.stream()
                .mapToInt(value -> placeOf(value, "")
                        .or(() -> placeOf(value, units()))
                        .orElseThrow(() ->
                                file.fault("has no " + name + " " + Cells.of(value) + "; choose among " + listed()))));
    }

    private Optional<Integer> placeOf(double value, String units) {
        return IntStream.range(0, size())
                .filter(p -> GridChoice.matches(value, values[p], units))
                .boxed()
                .findFirst();
    }

    /**
     * The longitudes of a region, from west to east. If that takes them across the file's seam, they are renumbered so that
     * they rise, as −30 to 40 or 160 to 240.
     */
    GridDimension eastwards(GridChoice choice) {
        GridDimension inside = where(p -> choice.hasLongitude(values[p]));
        GridDimension sorted = inside.at(IntStream.range(0, inside.size())
                .boxed()
                .sorted(Comparator.comparingDouble(p -> choice.eastOfWest(inside.values[p])))
                .mapToInt(p -> p));
        double[] rising = sorted.values;
        for (int p = 1; p < rising.length; p++) {
            rising[p] += 360 * Math.ceil((rising[p - 1] - rising[p]) / 360);
        }
        if (rising.length > 0 && rising[rising.length - 1] >= 360) {
            Arrays.setAll(rising, p -> rising[p] - 360);
        }
        return sorted;
    }

    /** Whether the last longitude is the first again, as 360 is 0. */
    boolean repeatsFirstMeridian() {
        return size() > 1 && Math.abs(Math.abs(values[size() - 1] - values[0]) - 360) < ROUNDING;
    }

    private String units() {
        return axis == null ? "" : axis.text("units");
    }

    String listed() {
        return (Arrays.stream(values)
                                .limit(MOST_LISTED)
                                .mapToObj(value -> Cells.ofFloat((float) value))
                                .collect(Collectors.joining(", "))
                        + (size() > MOST_LISTED ? ", ..." : "") + " " + units())
                .strip();
    }
}
