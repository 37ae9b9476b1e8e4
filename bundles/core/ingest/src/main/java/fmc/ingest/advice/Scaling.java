package fmc.ingest.advice;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Column;
import fmc.api.chain.ErrorFunction;
import fmc.api.data.Dataset;
import fmc.compute.stats.ExtremeOutliers;
import fmc.config.json.Json;
import fmc.formats.sheet.ColumnSelector;
import fmc.ingest.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The transforms that bring a table's columns to a common scale, and why. */
record Scaling(List<JsonObject> transforms, String reason) {
    static Scaling none(String reason) {
        return new Scaling(List.of(), reason);
    }

    /**
     * Gives each group of columns one scale, and each other column its own.
     *
     * @param names the transformed columns
     * @param indicators whether some are one-hot, and so stay as they are
     * @param quantiser whether the codes are a plain set, whose errors are wanted in the data's units
     */
    static Scaling of(UnitGroups units, List<String> names, boolean indicators, boolean quantiser) {
        List<List<Integer>> groups = units.groups();
        List<Integer> ungrouped = units.ungrouped();
        String these = "the " + names.size() + " columns ";
        if (!indicators && names.size() == 1) {
            return none("one column needs no scaling");
        } else if (!indicators && groups.isEmpty()) {
            return new Scaling(
                    List.of(standardise(false)),
                    these
                            + "may have different units, so each is standardised (--scale shared keeps their proportions)");
        } else if (!indicators && groups.size() == 1 && ungrouped.isEmpty()) {
            return new Scaling(
                    quantiser ? List.of() : List.of(standardise(true)),
                    these + "seem to have one unit, so they " + (quantiser ? "are not scaled" : "share one scale")
                            + " (--scale standard gives each its own)");
        }
        List<JsonObject> transforms = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (List<Integer> group : groups) {
            transforms.add(standardise(true, group, names));
            reasons.add("the " + group.size() + " columns from " + names.get(group.get(0)) + " to "
                    + names.get(group.get(group.size() - 1)) + " share one scale");
        }
        if (!ungrouped.isEmpty()) {
            transforms.add(standardise(false, ungrouped, names));
            reasons.add((groups.isEmpty() ? "each column" : "each other column") + " of numbers is standardised");
        }
        if (indicators) {
            reasons.add("one-hot columns stay 0 or 1");
        }
        return new Scaling(
                transforms, reasons.stream().collect(Collectors.joining("; ", "", " (--scale chooses otherwise)")));
    }

    /** The same, but wild values do not set a column's own scale, which would shrink all its other values to a point. */
    Scaling despiteWildValues(Dataset rows) {
        List<JsonObject> robust = transforms.stream().map(JsonObject::deepCopy).toList();
        List<JsonObject> separate = robust.stream()
                .filter(transform -> !transform.get("shared").getAsBoolean())
                .toList();
        int[] wild = separate.isEmpty() ? new int[0] : ExtremeOutliers.of(rows).columns();
        if (wild.length == 0) {
            return this;
        }
        separate.forEach(transform -> transform.addProperty("robust", true));
        return new Scaling(
                robust,
                reason + "; a few wild values do not count towards the scale of "
                        + Table.listed(Arrays.stream(wild)
                                .mapToObj(rows.columns()::get)
                                .toList()));
    }

    /** Has every scaling among some transforms leave the zeros as they are, unless it is one of the user's own. */
    static void withoutCentring(JsonArray transforms, List<JsonElement> usersOwn) {
        for (JsonElement stage : transforms) {
            if (!usersOwn.contains(stage) && stage instanceof JsonObject added && added.has("shared")) {
                added.addProperty("centre", false);
            }
        }
    }

    static JsonObject standardise(boolean shared) {
        return Json.object("type", "standardise", "shared", shared);
    }

    /** For some of the columns. A run of them is written as a range, unless that would mean something else. */
    static JsonObject standardise(boolean shared, List<Integer> columns, List<String> names) {
        List<String> ends = List.of(names.get(columns.get(0)), names.get(columns.get(columns.size() - 1)));
        String range = String.join(":", ends);
        boolean run = columns.size() > 3
                && columns.get(columns.size() - 1) - columns.get(0) == columns.size() - 1
                && ends.stream().allMatch(end -> end.equals(end.strip()) && !end.contains(":"))
                && new ColumnSelector(names).select(Column.named(range)).equals(columns);
        JsonObject transform = standardise(shared);
        transform.add(
                "columns",
                Json.of(run ? List.of(range) : columns.stream().map(names::get).toList()));
        return transform;
    }

    /** Whether moving both vectors below zero leaves their error as it was, so that centring is harmless. */
    static boolean ignoresOrigin(ErrorFunction error, int width) {
        double[][] points = new double[4][width];
        for (int c = 0; c < width; c++) {
            points[0][c] = 1 + c % 2;
            points[1][c] = 2.5 - c % 2;
            points[2][c] = points[0][c] - 8;
            points[3][c] = points[1][c] - 8;
        }
        if (Arrays.stream(points).anyMatch(point -> error.objection(point).isPresent())) {
            return false;
        }
        double here = error.between(points[0], points[1]);
        return Math.abs(error.between(points[2], points[3]) - here) <= 1e-9 * Math.abs(here);
    }
}
