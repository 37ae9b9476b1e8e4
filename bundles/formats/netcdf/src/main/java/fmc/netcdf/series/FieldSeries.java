package fmc.netcdf.series;

import fmc.api.source.GridField;
import fmc.formats.dates.CalendarDate;
import fmc.formats.grids.GridMatch;
import fmc.netcdf.cf.Packing;
import fmc.netcdf.cf.VariableChoice;
import fmc.netcdf.cf.VariableGrid;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One field, and its steps in all the files. The first file decides its grid, and the order of its cells. */
final class FieldSeries {
    final GridField field;

    /** Which cells are in the region. */
    final boolean[] inside;

    final List<StoredField> parts = new ArrayList<>();

    /**
     * A step of one file.
     *
     * @param date null if the file has none
     * @param round how many earlier steps have its date
     */
    record Step(StoredField part, int index, @Nullable CalendarDate date, int round) {
        CalendarDate knownDate() {
            return Objects.requireNonNull(date);
        }

        String id(boolean withTime) {
            return date != null
                    ? date.text(withTime)
                    : CellNames.number(part.steps().numbers()[index]);
        }
    }

    FieldSeries(String name, VariableGrid grid, GridField shape) {
        field = new GridField(
                name, shape.attributes(), shape.dimensions(), shape.coordinates(), CellNames.of(name, shape));
        inside = grid.inside(shape);
    }

    /** Adds a file's variable, which must be on this grid and in this calendar. */
    void add(NetcdfFile file, VariableChoice.Chosen chosen, VariableGrid grid, GridField shape, SeriesChoice choice) {
        NetcdfVariable variable = chosen.variable();
        GridMatch match = new GridMatch(
                field,
                shape,
                file.file().toString(),
                parts.isEmpty() ? "itself" : parts.get(0).file().toString());
        int[][] indices = new int[field.dimensions().size()][];
        Arrays.setAll(
                indices,
                d -> Arrays.stream(match.along(d))
                        .map(place -> grid.indices(d)[place])
                        .toArray());
        parts.add(new StoredField(
                file.file(),
                file.array(variable),
                new Packing(variable, choice.invalid()),
                chosen.time().steps(file, variable),
                variable.dimensions().indexOf(chosen.time().dimension()),
                grid.storedDimensions(),
                indices,
                grid.layers()));
    }

    /** The steps that were asked for, in the order of their dates, or else of their files. */
    List<Step> steps(SeriesChoice choice, Consumer<String> notes) {
        List<Step> steps = new ArrayList<>();
        Map<CalendarDate, Step> latest = new HashMap<>();
        int dropped = 0;
        for (StoredField part : parts) {
            for (int index = 0; index < part.steps().count(); index++) {
                CalendarDate date = part.steps().calendar() == null
                        ? null
                        : part.steps().dates().get(index);
                Step earlier = date == null ? null : latest.get(date);
                if (earlier != null && choice.repeats() == null) {
                    throw part.file()
                            .fault(
                                    "has " + field.name() + " for " + earlier.id(true)
                                            + (earlier.part.equals(part)
                                                    ? " twice"
                                                    : ", as " + earlier.part.file() + " does")
                                            + "; set data.repeats to \"first\" to keep the first of each date, or to \"all\" for the members of an ensemble");
                } else if (earlier != null && choice.repeats() == SeriesChoice.Repeats.FIRST) {
                    dropped++;
                } else if (date == null || choice.has(date)) {
                    steps.add(new Step(part, index, date, earlier == null ? 0 : earlier.round + 1));
                    if (date != null) {
                        latest.put(date, steps.get(steps.size() - 1));
                    }
                }
            }
        }
        if (dropped > 0) {
            notes.accept(dropped + " steps of " + field.name() + " repeat an earlier date, and are left out");
        }
        if (!latest.isEmpty()) {
            steps.sort(Comparator.comparingInt(Step::round).thenComparing(Step::knownDate, CalendarDate.IN_ORDER));
        }
        return steps;
    }
}
