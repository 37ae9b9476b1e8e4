package fmc.ingest.labels;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.config.binding.DataSettings;
import fmc.formats.sheet.ColumnNames;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins the labels of {@code data.labels} to a table's rows.
 *
 * @param lists one for all the rows, or one for each file of data
 * @param starts the first row of each list, and then the number of rows
 * @param id the name of the rows' ids, if they have any
 */
public record SeparateLabels(
        List<LabelList> lists, long[] starts, @Nullable String id) {
    /**
     * The table with those labels in place of any of its own.
     *
     * @param known the label that a model was trained with, whose name they then take
     */
    public static Table joined(Table table, List<DataSettings.LabelFile> files, TrainedColumns.@Nullable Field known) {
        if (files.isEmpty()) {
            return table;
        }
        long[] starts = starts(table, files.size());
        String idName = table.id();
        LabelList.Ids ids = idName == null
                ? null
                : new LabelList.Ids(idName, Table.text(table.rows().blocks().get(0), idName)[0]);
        List<LabelList> lists = new ArrayList<>();
        for (int f = 0; f < files.size(); f++) {
            String owner = files.size() == table.files().size() ? table.files().get(f) : "the data";
            lists.add(LabelList.read(
                    files.get(f),
                    starts[f + 1] - starts[f],
                    ids,
                    owner,
                    table.rows().runner()));
        }
        SeparateLabels labels = new SeparateLabels(lists, starts, idName);
        labels.checkIds(table.rows(), files);
        TrainedColumns.Field field = known == null ? newField(table) : known;
        Dataset rows = table.rows().derived(table.rows().columns(), block -> {
            Map<String, String[]> texts = new HashMap<>(block.texts());
            String[] own = new String[block.rows()];
            labels.forEachRow(
                    block,
                    (r, list, row, id) -> own[r] = labels.lists().get(list).label(row, id));
            texts.put(field.name(), own);
            return block.withTexts(texts);
        });
        return new Table(rows, table.layout().withLabel(field), table.files(), table.fileColumn(), table.notes());
    }

    private static TrainedColumns.Field newField(Table table) {
        List<String> names =
                new ArrayList<>(table.rows().blocks().get(0).texts().keySet());
        names.add("labels");
        return new TrainedColumns.Field(
                ColumnNames.distinct(names).get(names.size() - 1), TrainedColumns.Field.ELSEWHERE);
    }

    private static long[] starts(Table table, int lists) {
        if (lists == 1) {
            return new long[] {0, table.rows().rows()};
        }
        List<String> files = table.files();
        String column = table.fileColumn();
        if (column == null || lists != files.size()) {
            throw new InputException(
                    "data.labels",
                    "names " + lists + " files, but the data has " + files.size()
                            + "; give one for each, in the same order, or one for all");
        }
        double[] sizes = table.rows().sum(lists, (sums, block) -> {
            for (int file : Table.origins(block, column, files)) {
                sums[file]++;
            }
        });
        long[] starts = new long[lists + 1];
        for (int f = 0; f < lists; f++) {
            starts[f + 1] = starts[f] + (long) sizes[f];
        }
        return starts;
    }

    /** Refuses a file of ids and labels that labels none of its rows. */
    private void checkIds(Dataset rows, List<DataSettings.LabelFile> files) {
        if (lists.stream().noneMatch(LabelList::isKeyed)) {
            return;
        }
        double[] found = rows.sum(
                lists.size(),
                (sums, block) -> forEachRow(
                        block,
                        (r, list, row, key) -> sums[list] += lists.get(list).has(key) ? 1 : 0));
        for (int f = 0; f < found.length; f++) {
            if (lists.get(f).isKeyed() && found[f] == 0 && starts[f + 1] > starts[f]) {
                throw new InputException(
                        files.get(f).path().toString(),
                        "has none of the ids of \"" + id + "\" in its first column; name the data's ids with data.id");
            }
        }
    }

    /** Is given a row's place in its block, its list, its place in that list, and its id. */
    private interface RowVisitor {
        void visit(int inBlock, int list, long inList, String id);
    }

    private void forEachRow(Block block, RowVisitor visitor) {
        String[] ids = id == null ? null : Table.text(block, id);
        int list = 0;
        for (int r = 0; r < block.rows(); r++) {
            while (block.first() + r >= starts[list + 1]) {
                list++;
            }
            visitor.visit(r, list, block.first() + r - starts[list], ids == null ? "" : ids[r]);
        }
    }
}
