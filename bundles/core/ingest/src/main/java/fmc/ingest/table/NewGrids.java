package fmc.ingest.table;

import fmc.api.InputException;
import fmc.api.source.GridField;
import fmc.api.source.Sheet;
import fmc.formats.grids.GridMatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Matches the fields of new data to a model's. */
final class NewGrids {
    private NewGrids() {}

    /** The name in the sheet of each of the model's cells, for the fields that both have. */
    static Map<String, String> cellNames(List<GridField> trained, Sheet sheet, String place) {
        List<GridField> offered = sheet.fields();
        Map<String, String> names = new HashMap<>();
        for (GridField field : trained) {
            GridField theirs = offered.stream()
                    .filter(other -> other.name().equals(field.name()))
                    .findFirst()
                    .orElse(null);
            if (theirs != null) {
                int[] cells = new GridMatch(field, theirs, place, "the model").cells();
                for (int cell = 0; cell < cells.length; cell++) {
                    names.put(field.columns().get(cell), theirs.columns().get(cells[cell]));
                }
            } else if (isLocated(field) && offered.stream().anyMatch(NewGrids::isLocated)) {
                throw new InputException(
                        place,
                        "gives "
                                + String.join(
                                        ", ",
                                        offered.stream().map(GridField::name).toList())
                                + ", but the model was trained on " + field.name()
                                + "; if they are one quantity, set data.variable to \""
                                + field.name() + "=" + offered.get(0).name() + "\"");
            }
        }
        return names;
    }

    private static boolean isLocated(GridField field) {
        return !field.coordinates().isEmpty();
    }
}
