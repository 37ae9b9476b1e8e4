package fmc.netcdf.series;

import fmc.api.InputException;
import fmc.api.source.GridField;
import fmc.api.source.Sheet;
import fmc.formats.cells.Cells;
import fmc.formats.dates.CfCalendar;
import fmc.netcdf.cf.TimeSteps;
import fmc.netcdf.cf.VariableChoice;
import fmc.netcdf.cf.VariableGrid;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.series.FieldSeries.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the headers of some files, and makes one sheet of them: a row for each time step, and a column for each cell. */
public final class SeriesReader {
    /** These agree on every date since 1582. */
    private static final Set<CfCalendar> GREGORIAN = Set.of(CfCalendar.STANDARD, CfCalendar.PROLEPTIC_GREGORIAN);

    private final SeriesChoice choice;
    private final Map<String, FieldSeries> fields = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> dimensions = new HashSet<>();

    private boolean hasLevels;

    private SeriesReader(SeriesChoice choice) {
        this.choice = choice;
    }

    /** The names are what the sheet's column of files calls them. */
    public static Sheet open(List<Path> paths, List<String> names, SeriesChoice choice) {
        Map<Path, String> files = new HashMap<>();
        IntStream.range(0, paths.size()).forEach(f -> files.put(paths.get(f), names.get(f)));
        SeriesReader reader = new SeriesReader(choice);
        paths.forEach(path -> NetcdfFile.read(path, reader::add));
        return reader.sheet(paths.get(0) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : ""), files);
    }

    private SeriesReader add(NetcdfFile file) {
        for (VariableChoice.Chosen chosen : VariableChoice.of(file, choice.variables(), choice.along())) {
            if (choice.variables().isEmpty() && !fields.isEmpty() && !fields.containsKey(chosen.name())) {
                throw file.file()
                        .fault("has the variable " + chosen.name() + ", and an earlier file has "
                                + String.join(", ", fields.keySet())
                                + "; list those to read in data.variable, and give only their files");
            }
            VariableGrid grid = new VariableGrid(file, chosen.variable(), chosen.time(), choice.grid());
            GridField shape = grid.shape();
            fields.computeIfAbsent(chosen.name(), name -> new FieldSeries(name, grid, shape))
                    .add(file, chosen, grid, shape, choice);
            notes.addAll(grid.notes());
            hasLevels |= grid.hasChosenLevels();
            dimensions.addAll(chosen.variable().dimensions());
        }
        return this;
    }

    private Sheet sheet(String place, Map<Path, String> files) {
        List<FieldSeries> series = new ArrayList<>(choice.variables().isEmpty() ? fields.values() : List.of());
        for (String entry : choice.variables()) {
            series.add(Optional.ofNullable(fields.get(VariableChoice.nameOf(entry)))
                    .orElseThrow(() -> new InputException(
                            place, "has no variable " + entry + "; correct data.variable, or add its files")));
        }
        checkChoicesApply(place);
        TimeSteps first = checkCalendars(series);
        List<List<Step>> steps =
                series.stream().map(one -> one.steps(choice, notes::add)).toList();
        for (int f = 1; f < series.size(); f++) {
            checkSameSteps(series.get(0).field, steps.get(0), series.get(f).field, steps.get(f), place);
        }
        if (steps.get(0).isEmpty()) {
            throw new InputException(
                    place,
                    first.count() == 0 || first.calendar() == null
                            ? "has no time steps; give a file with at least one"
                            : "has no time step in those months and years; its dates start at "
                                    + first.dates().get(0).text(false) + ", so correct data.months or data.years");
        }
        return new SeriesSheet(place, files, series, steps, List.copyOf(notes));
    }

    /** Refuses a choice that nothing answers to, which would otherwise be ignored. */
    private void checkChoicesApply(String place) {
        for (String dimension : choice.grid().select().keySet()) {
            if (!dimensions.contains(dimension)) {
                throw new InputException(
                        place,
                        "has no dimension " + Cells.show(dimension) + " to select along; choose among "
                                + new TreeSet<>(dimensions));
            }
        }
        if (!choice.grid().levels().isEmpty() && !hasLevels) {
            throw new InputException(
                    place,
                    "has no levels to choose " + Cells.of(choice.grid().levels().get(0))
                            + " from; leave out data.level, or set it to null, or choose along another dimension with data.select");
        }
    }

    /** Gives the first file's steps. */
    private TimeSteps checkCalendars(List<FieldSeries> series) {
        StoredField first = series.get(0).parts.get(0);
        CfCalendar calendar = first.steps().calendar();
        if (calendar == null && !(choice.months().isEmpty() && choice.years().isEmpty())) {
            throw first.file()
                    .fault("has no dates to choose months or years by, since "
                            + first.steps().name()
                            + " has no units such as \"days since 1970-01-01\"; leave out data.months and data.years");
        }
        series.stream().flatMap(one -> one.parts.stream()).forEach(part -> {
            CfCalendar own = part.steps().calendar();
            if (own != calendar
                    && (own == null || calendar == null || !GREGORIAN.containsAll(List.of(own, calendar)))) {
                throw part.file()
                        .fault("has " + describe(own) + ", but " + first.file() + " has " + describe(calendar)
                                + "; give the files of one series");
            }
        });
        return first.steps();
    }

    private static String describe(@Nullable CfCalendar calendar) {
        return calendar == null ? "no dates" : "the " + calendar + " calendar";
    }

    private static void checkSameSteps(
            GridField first, List<Step> firsts, GridField other, List<Step> others, String place) {
        for (int row = 0; row < Math.max(firsts.size(), others.size()); row++) {
            String ours = row < firsts.size() ? firsts.get(row).id(true) : "nothing";
            String theirs = row < others.size() ? others.get(row).id(true) : "nothing";
            if (!ours.equals(theirs)) {
                throw new InputException(
                        place,
                        "step " + (row + 1) + " is " + ours + " for " + first.name() + " but " + theirs + " for "
                                + other.name()
                                + "; give every variable for the same dates, or choose those that they share with data.years");
            }
        }
    }
}
