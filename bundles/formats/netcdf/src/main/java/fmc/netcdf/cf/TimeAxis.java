package fmc.netcdf.cf;

import fmc.formats.files.Limits;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dimension whose steps are a variable's rows.
 *
 * @param dimension empty if the variable is one step, at a time that a scalar coordinate gives
 * @param coordinate null if the steps have no values
 */
public record TimeAxis(String dimension, @Nullable NetcdfVariable coordinate) {
    private static final Pattern NAMED =
            Pattern.compile("(?i)(.*/)?(t|(.*_)?time(_.*|\\d)?|date|day(ofyear)?|month|season|year|record)");

    /**
     * Finds it: the dimension that the user names, or the longest that has dates, or a scalar date, or a dimension that is
     * named or marked as time, or one that is unlimited.
     */
    public static Optional<TimeAxis> of(NetcdfFile file, NetcdfVariable variable, @Nullable String named) {
        List<TimeAxis> axes = variable.dimensions().stream()
                .map(dimension -> along(file, variable, dimension))
                .toList();
        if (named != null) {
            return axes.stream().filter(axis -> axis.dimension.equals(named)).findFirst();
        }
        return axes.stream()
                .filter(TimeAxis::hasDates)
                .max(Comparator.comparingInt(axis -> variable.size(axis.dimension)))
                .or(() -> axes.stream()
                        .filter(axis -> NAMED.matcher(axis.dimension).matches()
                                || file.axis(axis.dimension)
                                        .filter(own -> own.text("axis").equalsIgnoreCase("T")
                                                || own.text("standard_name").equals("time"))
                                        .isPresent())
                        .findFirst())
                .or(() -> scalar(file, variable))
                .or(() -> axes.stream().limit(variable.unlimited() ? 1 : 0).findFirst());
    }

    private static TimeAxis along(NetcdfFile file, NetcdfVariable variable, String dimension) {
        return new TimeAxis(
                dimension,
                CfCoordinates.find(file, variable, List.of(dimension), TimeUnits::holdsDates)
                        .or(() -> file.axis(dimension))
                        .orElse(null));
    }

    /** A forecast has two: when it was made, and the one that it is for. */
    private static Optional<TimeAxis> scalar(NetcdfFile file, NetcdfVariable variable) {
        return variable.names("coordinates").stream()
                .flatMap(name -> file.variable(name).stream())
                .filter(time -> time.dimensions().isEmpty() && TimeUnits.holdsDates(time))
                .min(Comparator.comparing(time -> time.text("standard_name").equals("forecast_reference_time")))
                .map(time -> new TimeAxis("", time));
    }

    public boolean hasDates() {
        return coordinate != null && TimeUnits.holdsDates(coordinate);
    }

    /** A variable's steps along this axis. */
    public TimeSteps steps(NetcdfFile file, NetcdfVariable variable) {
        int count = dimension.isEmpty() ? 1 : variable.size(dimension);
        if (coordinate != null && !dimension.isEmpty() && coordinate.size(dimension) != count) {
            throw file.file()
                    .fault("has " + count + " steps of " + variable.name() + " but " + coordinate.size(dimension)
                            + " of " + coordinate.name()
                            + ", as if it had not been written to its end; write it again");
        } else if (coordinate != null && hasDates()) {
            TimeUnits units = new TimeUnits(file, coordinate);
            return new TimeSteps(TimeSteps.DATES, units.calendar(), units.dates(), new double[0]);
        }
        Limits.checkInflation(file.file().toString(), file.file().size(), (long) count * Double.BYTES);
        return new TimeSteps(
                dimension,
                null,
                List.of(),
                coordinate == null
                        ? IntStream.range(0, count).asDoubleStream().toArray()
                        : CfCoordinates.values(file, coordinate));
    }
}
