package fmc.ingest.advice;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Column;
import fmc.api.source.GridField;
import fmc.config.json.Json;
import fmc.formats.grids.CellAreas;
import fmc.formats.sheet.ColumnSelector;
import fmc.ingest.table.TrainedColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Chooses the transforms for fields that have coordinates, such as those of a NetCDF file. */
final class FieldAdvice {
    private static final String AREA_WEIGHTS = "area-weights";

    /** The transforms that weight the columns already. */
    private static final Set<String> WEIGHTING = Set.of(AREA_WEIGHTS, "column-weights");

    /** Those that mix the cells, and so must come after the weights. */
    private static final Set<String> MIXING = Set.of("pca", "unit-length");

    private final List<GridField> fields;
    private final List<String> names;

    FieldAdvice(TrainedColumns layout) {
        fields = layout.grids();
        names = layout.columns();
    }

    /** Whether every column is a cell of such a field. */
    boolean applies() {
        return fields.stream().anyMatch(field -> !field.coordinates().isEmpty())
                && fields.stream()
                        .flatMap(field -> field.columns().stream())
                        .collect(Collectors.toSet())
                        .containsAll(names);
    }

    /** Adds weights by area to some transforms, if cells have latitudes and nothing else weights them, and says so. */
    void addAreaWeights(JsonArray transforms, Consumer<String> notes) {
        List<String> types = transforms.asList().stream().map(FieldAdvice::type).toList();
        if (!Collections.disjoint(types, WEIGHTING)
                || fields.stream().allMatch(field -> field.latitude().isEmpty())) {
            return;
        }
        if (fields.stream().noneMatch(CellAreas::areKnown)) {
            notes.accept(
                    "the cells form no rows and columns, so their areas are unknown and all count alike (the transform column-weights takes a file of weights)");
            return;
        }
        int at = (int) types.stream().takeWhile(type -> !MIXING.contains(type)).count();
        transforms.asList().add(at, Json.of(AREA_WEIGHTS));
        notes.accept("each cell is weighted by its area, since the grid has latitudes (--scale none leaves that out)");
    }

    private static String type(JsonElement stage) {
        return Json.plain(stage instanceof JsonObject object ? object.get("type") : stage);
    }

    /** One field stays in its units. Several get a scale each, which all of a field's cells share. */
    Scaling scaling() {
        List<JsonObject> transforms = new ArrayList<>();
        List<String> scaled = new ArrayList<>();
        ColumnSelector selector = new ColumnSelector(names);
        for (GridField field : fields) {
            List<Integer> cells = Arrays.stream(field.indicesIn(names))
                    .filter(c -> c >= 0)
                    .sorted()
                    .boxed()
                    .toList();
            if (cells.size() == names.size()) {
                return Scaling.none("all the cells are " + field.name()
                        + ", so they stay in its units (--scale standard gives each its own scale)");
            } else if (!cells.isEmpty()) {
                JsonObject transform = Scaling.standardise(true, cells, names);
                // A pattern still holds when the user edits the region.
                String pattern = field.name() + "_*";
                if (pattern.matches("\\w+\\*")
                        && names.get(cells.get(0)).startsWith(field.name() + "_")
                        && selector.select(Column.named(pattern)).equals(cells)) {
                    transform.add("columns", Json.of(List.of(pattern)));
                }
                transforms.add(transform);
                scaled.add(field.name());
            }
        }
        return new Scaling(
                transforms,
                "each of " + String.join(", ", scaled)
                        + " gets one scale for all its cells, so that they count alike (--scale chooses otherwise)");
    }
}
