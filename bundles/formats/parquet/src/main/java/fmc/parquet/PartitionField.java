package fmc.parquet;

import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The one value that a folder named like {@code dose=1} gives to every row below it, as Hive lays a table out.
 *
 * @param inside whether the folder lies within the data that was asked for. One that only holds it is no measurement
 */
record PartitionField(String name, String value, boolean inside) implements Field {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Those of the folders between a file and a root, and of such folders as the root lies directly in. */
    static List<Field> above(Path file, Path root) {
        List<Field> fields = new ArrayList<>();
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            String[] sides = String.valueOf(folder.getFileName()).split("=", 2);
            boolean inside = !root.startsWith(folder);
            if (sides.length == 2 && !sides[0].isEmpty()) {
                fields.add(
                        0,
                        new PartitionField(decoded(sides[0]), sides[1].equals(NULL) ? "" : decoded(sides[1]), inside));
            } else if (!inside) {
                break;
            }
        }
        return fields;
    }

    /** Undoes escapes such as %2F. A plus, or a percent sign that starts no escape, stands for itself. */
    private static String decoded(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    @Override
    public ColumnRole role() {
        return inside ? Field.super.role() : ColumnRole.AUXILIARY;
    }

    @Override
    public boolean isText() {
        return !isBlank() && !Cells.isNumber(value);
    }

    @Override
    public boolean isBlank() {
        return Cells.isMissing(value);
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        int at = places[0];
        return Cursor.byRow(List.of(), row -> {
            if (batch.numbers[at] != null) {
                double[] column = Objects.requireNonNull(batch.numbers[at]);
                column[row] = row > 0 ? column[0] : Leaf.parse(value, at, Notation.POINT);
            }
            if (batch.texts[at] != null) {
                Objects.requireNonNull(batch.texts[at])[row] = value;
            }
        });
    }
}
