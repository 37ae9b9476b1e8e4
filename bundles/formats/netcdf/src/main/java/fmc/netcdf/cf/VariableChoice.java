package fmc.netcdf.cf;

import fmc.formats.cells.Cells;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the variables of a file to read. */
public final class VariableChoice {
    private VariableChoice() {}

    /** A variable, with the name that its field gets. */
    public record Chosen(String name, NetcdfVariable variable, TimeAxis time) {}

    /**
     * Those of the wanted variables that a file has, of which there must be one; or, if none is wanted, its only candidate.
     *
     * @param wanted names, or {@code new=old} for one to be renamed
     * @param along the dimension of the rows, if the user names it
     */
    public static List<Chosen> of(NetcdfFile file, List<String> wanted, @Nullable String along) {
        List<Chosen> chosen = new ArrayList<>();
        for (String entry : wanted) {
            file.variable(entry.substring(entry.indexOf('=') + 1))
                    .ifPresent(
                            variable -> chosen.add(new Chosen(nameOf(entry), variable, timeOf(file, variable, along))));
        }
        if (!chosen.isEmpty()) {
            return chosen;
        }
        List<NetcdfVariable> candidates = candidates(file, along);
        if (candidates.isEmpty()) {
            throw file.file().fault("has no variable of numbers besides its coordinates; give another file");
        } else if (!wanted.isEmpty()) {
            throw file.file()
                    .fault("has no variable " + String.join(" or ", wanted)
                            + "; leave the file out, or set data.variable to one that it has: " + listed(candidates));
        } else if (candidates.size() > 1) {
            throw file.file()
                    .fault("has several variables; choose one or more with data.variable: " + listed(candidates));
        }
        return List.of(new Chosen(candidates.get(0).name(), candidates.get(0), timeOf(file, candidates.get(0), along)));
    }

    /** The name that an entry gives its field. */
    public static String nameOf(String entry) {
        return entry.split("=", 2)[0];
    }

    /** The variables that change in time, if any do; and of those the fields, if any are. */
    private static List<NetcdfVariable> candidates(NetcdfFile file, @Nullable String along) {
        List<NetcdfVariable> timed = preferring(
                CfCoordinates.dataVariables(file),
                variable -> TimeAxis.of(file, variable, along).isPresent());
        return preferring(
                preferring(timed, variable -> variable.dimensions().size() > 2),
                variable -> variable.dimensions().size() > 1);
    }

    private static List<NetcdfVariable> preferring(List<NetcdfVariable> all, Predicate<NetcdfVariable> test) {
        return all.stream().anyMatch(test) ? all.stream().filter(test).toList() : all;
    }

    private static TimeAxis timeOf(NetcdfFile file, NetcdfVariable variable, @Nullable String along) {
        return TimeAxis.of(file, variable, along)
                .orElseThrow(() -> file.file()
                        .fault(
                                along == null
                                        ? variable
                                                + " has no time axis, and so no rows; to take the steps along another dimension as the rows, name it in data.along"
                                        : variable + " has no dimension " + Cells.show(along)
                                                + "; correct data.along"));
    }

    private static String listed(List<NetcdfVariable> variables) {
        return variables.stream()
                .map(variable -> (variable + " " + variable.text("long_name")).strip())
                .collect(Collectors.joining("; "));
    }
}
