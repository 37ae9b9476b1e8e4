package fmc.netcdf.series;

import fmc.api.InputException;
import fmc.api.data.Feed;
import fmc.api.source.GridField;
import fmc.formats.cells.Cells;
import fmc.formats.dates.CfCalendar;
import fmc.formats.files.Limits;
import fmc.formats.grids.GridMatch;
import fmc.formats.sheet.AbstractSheet;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import fmc.netcdf.series.FieldSeries.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The cells of some fields side by side, then the time, which is the id, and then the first field's file if there are several. */
final class SeriesSheet extends AbstractSheet {
    private final Map<Path, String> files;
    private final List<FieldSeries> series;

    /** By field, and then by row. */
    private final List<List<Step>> steps;

    private final List<String> notes = new ArrayList<>();
    private final boolean withTime;

    SeriesSheet(
            String place,
            Map<Path, String> files,
            List<FieldSeries> series,
            List<List<Step>> steps,
            List<String> others) {
        super(place, heading(place, series, steps.get(0), files.size() > 1));
        this.files = files;
        this.series = series;
        this.steps = steps;
        List<Step> rows = steps.get(0);
        withTime = rows.stream()
                .anyMatch(step -> step.date() != null && step.date().second() != 0);
        CfCalendar calendar = rows.get(0).part().steps().calendar();
        notes.add(rows.size() + (rows.size() == 1 ? " step" : " steps") + " from "
                + rows.get(0).id(withTime) + " to " + rows.get(rows.size() - 1).id(withTime)
                + (calendar == null
                        ? " along " + rows.get(0).part().steps().name() + ", which has no dates"
                        : " in the " + calendar + " calendar"));
        for (FieldSeries one : series) {
            notes.add("the variable " + one.field.name()
                    + (one.field.units().isEmpty() ? "" : ", in " + one.field.units() + ",") + " has "
                    + GridMatch.describe(one.field));
        }
        notes.addAll(0, others);
    }

    private static SheetColumns heading(String place, List<FieldSeries> series, List<Step> rows, boolean withFile) {
        Limits.check(
                place,
                rows.size(),
                series.stream().mapToLong(one -> one.inside.length).sum());
        List<String> cells =
                series.stream().flatMap(one -> one.field.columns().stream()).toList();
        SheetColumns heading =
                SheetColumns.numbers(cells).and(rows.get(0).part().steps().name(), ColumnRole.ID);
        if (!heading.names().subList(0, cells.size()).equals(cells)) {
            throw new InputException(
                    place,
                    "has variables whose cells would get the same names; rename one in data.variable, as in \"new=old\"");
        }
        return withFile ? heading.and("file", ColumnRole.TEXT) : heading;
    }

    @Override
    public List<GridField> fields() {
        return series.stream()
                .map(one -> one.field)
                .filter(field -> !field.dimensions().isEmpty())
                .toList();
    }

    @Override
    public String calendar() {
        return Objects.requireNonNullElse(steps.get(0).get(0).part().steps().calendar(), CfCalendar.STANDARD)
                .toString();
    }

    @Override
    public boolean sharesUnit() {
        return series.size() == 1;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        int id = idColumn();
        if (weight >= 0
                || Arrays.stream(texts).anyMatch(column -> column < id)
                || Arrays.stream(numbers).anyMatch(column -> column >= id)) {
            throw new InputException(
                    place(),
                    "has only cells, which are numbers to train on, and " + Cells.show(names().get(id))
                            + ", which is text; give no cell another role");
        }
        int[] targets = new int[id];
        Arrays.fill(targets, -1);
        for (int place = 0; place < numbers.length; place++) {
            targets[numbers[place]] = place;
        }
        List<FieldCells> fields = new ArrayList<>();
        int start = 0;
        for (int f = 0; f < series.size(); f++) {
            int end = start + series.get(f).inside.length;
            fields.add(new FieldCells(series.get(f), steps.get(f), Arrays.copyOfRange(targets, start, end)));
            start = end;
        }
        Map<String, Function<Step, String>> words = new HashMap<>();
        for (int column : texts) {
            words.put(
                    names().get(column),
                    step -> column == id
                            ? step.id(withTime)
                            : Objects.requireNonNull(
                                    files.get(step.part().file().path())));
        }
        return new SeriesFeed(fields, numbers.length, words, 0, steps.get(0).size());
    }
}
