package fmc.netcdf.cf;

import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Recognises coordinates, by the attributes of the CF conventions or else by their usual names. */
final class CfCoordinates {
    private static final Pattern LATITUDE = Pattern.compile("(?i)(.*/)?(nav_|[tux])?lat(itude)?s?(_\\d+|_rho)?");
    private static final Pattern LONGITUDE = Pattern.compile("(?i)(.*/)?(nav_|[tux])?lon(g|gitude)?s?(_\\d+|_rho)?");
    private static final Pattern LEVEL =
            Pattern.compile("(?i)(.*/)?(z|.*lev(el)?s?|depth.?|height|altitude|pres(sure)?|isobaric.*|bottom_top)");

    /** The attributes through which a variable names others that only describe it. */
    private static final List<String> REFERENCES = List.of(
            "coordinates",
            "bounds",
            "climatology",
            "grid_mapping",
            "cell_measures",
            "ancillary_variables",
            "formula_terms");

    private CfCoordinates() {}

    static boolean isLatitude(NetcdfVariable variable) {
        return is(variable, "(?i)degrees?[_ ]?n(orth)?", "latitude", LATITUDE);
    }

    static boolean isLongitude(NetcdfVariable variable) {
        return is(variable, "(?i)degrees?[_ ]?e(ast)?", "longitude", LONGITUDE);
    }

    private static boolean is(NetcdfVariable variable, String units, String standardName, Pattern name) {
        String stated = variable.text("standard_name");
        return !stated.startsWith("grid_")
                && (variable.text("units").matches(units)
                        || stated.equals(standardName)
                        || (variable.text("units").matches("(?i)(deg.*)?")
                                && name.matcher(variable.name()).matches()));
    }

    static boolean isVertical(NetcdfFile file, String dimension) {
        return LEVEL.matcher(dimension).matches()
                || file.axis(dimension)
                        .filter(axis -> axis.text("axis").equalsIgnoreCase("Z")
                                || !axis.text("positive").isEmpty()
                                || axis.text("units").matches("(?i)h?Pa|mb(ar)?|millibars?"))
                        .isPresent();
    }

    /** The variables that hold data, and do not just describe others. */
    static List<NetcdfVariable> dataVariables(NetcdfFile file) {
        Set<String> describing = file.variables().stream()
                .flatMap(variable -> REFERENCES.stream().flatMap(attribute -> variable.names(attribute).stream()))
                .collect(Collectors.toSet());
        return file.variables().stream()
                .filter(variable -> !variable.dimensions().isEmpty()
                        && !variable.isAxis()
                        && !describing.contains(variable.name())
                        && !variable.name().matches(".*_(bnds|bounds)")
                        && !TimeUnits.holdsDates(variable)
                        && !isLatitude(variable)
                        && !isLongitude(variable))
                .toList();
    }

    /** The coordinate of some kind that best fits a variable: an axis, then one that it names, then any along these dimensions. */
    static Optional<NetcdfVariable> find(
            NetcdfFile file, NetcdfVariable of, List<String> dimensions, Predicate<NetcdfVariable> kind) {
        List<String> named = of.names("coordinates");
        return file.variables().stream()
                .filter(other ->
                        !other.dimensions().isEmpty() && dimensions.containsAll(other.dimensions()) && kind.test(other))
                .min(Comparator.comparingInt(other -> other.isAxis() ? 0 : named.contains(other.name()) ? 1 : 2));
    }

    /** A coordinate's values. Its valid range is ignored, as longitudes often pass theirs. */
    static double[] values(NetcdfFile file, NetcdfVariable coordinate) {
        return new Packing(coordinate, Packing.Invalid.KEEP).unpacked(file.stored(coordinate));
    }

    /** The attributes that say what a variable is. */
    static Map<String, String> description(NetcdfVariable variable) {
        Map<String, String> attributes = new TreeMap<>();
        for (String name : List.of("units", "long_name", "standard_name", "positive")) {
            attributes.put(name, variable.text(name));
        }
        attributes.values().removeIf(String::isEmpty);
        return attributes;
    }
}
