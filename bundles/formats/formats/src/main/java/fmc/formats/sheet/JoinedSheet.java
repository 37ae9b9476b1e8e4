package fmc.formats.sheet;

import fmc.api.InputException;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Several files as one table: the first one's columns, found in the others by marker or name (or by position, where a
 * file has no names), and then a column of text that says which file each row is from.
 */
public final class JoinedSheet extends ForwardingSheet {
    private final List<String> files;
    private final List<Sheet> sheets;
    private final List<String> names;
    private final int fileColumn;
    private final Map<String, String> markers = new LinkedHashMap<>();
    private final Map<Integer, MarkerColumn> sought = new HashMap<>();

    /** Joins sheets, which {@code files} name for the user. The last column is "file", unless that is taken. */
    public JoinedSheet(List<String> files, List<Sheet> sheets) {
        super(sheets.get(0));
        this.files = List.copyOf(files);
        this.sheets = List.copyOf(sheets);
        List<String> all = new ArrayList<>(sheets.get(0).names());
        fileColumn = all.size();
        all.add("file");
        names = ColumnNames.distinct(all);
        markers.putAll(sheets.get(0).markers());
        for (Sheet sheet : sheets) {
            sheet.markers().forEach((channel, marker) -> {
                if (names.contains(channel) && !markers.containsValue(marker)) {
                    markers.putIfAbsent(channel, marker);
                }
            });
        }
    }

    /** Has each file searched for a model's own column, in place of the one that the first file has for it. */
    public void seek(int column, MarkerColumn wanted) {
        sought.put(column, wanted);
    }

    @Override
    public Map<String, String> markers() {
        return markers;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean isText(int column) {
        return column == fileColumn || super.isText(column);
    }

    @Override
    public boolean isSparse() {
        return sheets.stream().anyMatch(Sheet::isSparse);
    }

    @Override
    public boolean isAuxiliary(int column) {
        return column == fileColumn || super.isAuxiliary(column);
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        int[] own = Arrays.stream(texts).filter(column -> column != fileColumn).toArray();
        List<Feed> feeds = new ArrayList<>();
        for (int f = 0; f < files.size(); f++) {
            int file = f;
            Sheet sheet = sheets.get(f);
            int[] theirs = Arrays.stream(own).map(column -> in(file, column)).toArray();
            int weights = weight == weightColumn() ? sheet.weightColumn() : weight < 0 ? -1 : in(f, weight);
            int[] values =
                    Arrays.stream(numbers).map(column -> in(file, column)).toArray();
            MarkerColumn.requireDistinct(values, sheet, owner());
            feeds.add(sheet.feed(values, theirs, weights).map(block -> {
                Map<String, String[]> renamed = new LinkedHashMap<>();
                for (int t = 0; t < own.length; t++) {
                    renamed.put(
                            names.get(own[t]),
                            Objects.requireNonNull(
                                    block.texts().get(sheet.names().get(theirs[t]))));
                }
                if (own.length < texts.length) {
                    String[] origin = new String[block.rows()];
                    Arrays.fill(origin, files.get(file));
                    renamed.put(names.get(fileColumn), origin);
                }
                return block.withTexts(renamed);
            }));
        }
        return Feed.joined(feeds);
    }

    /** Where a file keeps one of the joined columns. */
    private int in(int file, int column) {
        Sheet sheet = sheets.get(file);
        if (column == fileColumn) {
            throw new InputException(
                    "the column \"" + names.get(column) + "\" holds file names; it cannot be a number");
        }
        if (!named() || !sheet.named()) {
            if (sheet.names().size() != fileColumn) {
                throw new InputException(
                        files.get(file),
                        "has " + sheet.names().size() + " columns, but " + files.get(0) + " has " + fileColumn
                                + "; files without names must have the same columns");
            }
            return column;
        }
        String name = names.get(column);
        MarkerColumn wanted = sought.getOrDefault(column, new MarkerColumn(name, markers.getOrDefault(name, "")));
        boolean inPlace = wanted.marker().isEmpty()
                && column < sheet.names().size()
                && sheet.names().get(column).equals(name);
        int own = inPlace ? column : wanted.in(sheet, owner());
        int found = own >= 0 ? own : sheet.aliases().getOrDefault(wanted.name(), -1);
        if (found < 0) {
            throw new InputException(
                    files.get(file),
                    "has no column \"" + names.get(column) + "\", which " + files.get(0)
                            + " has; choose the columns that all files share with \"columns\" or \"ignore\"");
        }
        return found;
    }

    private String owner() {
        return sought.isEmpty() ? "another of the files" : "the model";
    }
}
