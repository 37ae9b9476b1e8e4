package fmc.ingest.labels;

import fmc.api.InputException;
import fmc.api.data.Runner;
import fmc.config.binding.DataSettings;
import fmc.formats.cells.Cells;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The labels of one file. It has a line for each row, in order, and perhaps a header and a column that numbers the rows.
 * Or else its first column holds the rows' ids, in any order.
 */
final class LabelList implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern WHOLE = Pattern.compile("\\d{1,18}");

    /** A kind of label is rare if at most one row in so many has it. */
    private static final int RARE = 20;

    private final String place;

    /** The distinct labels. */
    private final List<String> words = new ArrayList<>();

    private final Map<String, Character> indices = new HashMap<>();

    /** Each line's label, as an index into {@link #words}. That takes a byte or two a line. */
    private final StringBuilder lines = new StringBuilder();

    /** By the first column, if the data has ids that it might hold. */
    private final Map<String, Character> byId = new HashMap<>();

    private final @Nullable String idName;
    private List<String> firstLine = List.of();
    private @Nullable String repeatedId;

    /** Whether the first column, after the first line, holds whole numbers that rise. */
    private boolean numbered = true;

    private long lastNumber = -1;
    private boolean keyed;
    private int headerLines;

    /** The data's column of ids, by its name and its first value. */
    record Ids(String name, String first) {
        /** Whether rising numbers under this heading are such ids. R and pandas number rows under an empty one. */
        boolean areUnder(String heading) {
            return heading.equals(name)
                    || (!heading.isEmpty() && WHOLE.matcher(first).matches());
        }
    }

    private LabelList(String place, @Nullable String idName) {
        this.place = place;
        this.idName = idName;
    }

    /**
     * Reads the labels of so many rows.
     *
     * @param ids null if the data has none
     * @param owner what a message calls those rows' file
     */
    static LabelList read(DataSettings.LabelFile file, long rows, @Nullable Ids ids, String owner, Runner runner) {
        LabelList list = new LabelList(file.path().toString(), ids == null ? null : ids.name());
        LabelLines.read(file, runner, list::add);
        list.keyed =
                list.firstLine.size() == 2 && (!list.numbered || (ids != null && ids.areUnder(list.firstLine.get(0))));
        if (list.keyed) {
            list.checkIds();
        } else {
            list.findHeader(rows, owner);
        }
        return list;
    }

    private void add(List<String> cells) {
        firstLine = lines.isEmpty() ? cells : firstLine;
        boolean blank = cells.equals(List.of(""));
        if (cells.size() > 2 || (cells.size() != firstLine.size() && !blank)) {
            throw new InputException(
                    place,
                    "line " + (lines.length() + 1) + " has " + cells.size()
                            + " cells; give each line one label, or each line an id and a label");
        }
        Character index = indices.computeIfAbsent(cells.get(cells.size() - 1), this::newWord);
        if (cells.size() == 2) {
            String first = cells.get(0);
            if (numbered && !lines.isEmpty()) {
                long number = WHOLE.matcher(first).matches() ? Long.parseLong(first) : -1;
                numbered = number > lastNumber;
                lastNumber = number;
            }
            if (idName != null && !byId.computeIfAbsent(first, unused -> index).equals(index)) {
                repeatedId = first;
            }
        }
        lines.append(index.charValue());
    }

    private Character newWord(String word) {
        if (words.size() > Character.MAX_VALUE) {
            throw new InputException(place, "has over 65,536 different labels; give a file of classes");
        }
        words.add(word);
        return (char) (words.size() - 1);
    }

    private void checkIds() {
        if (idName == null) {
            throw new InputException(
                    place, "has ids in its first column, but the data has none; name the data's with data.id");
        } else if (repeatedId != null) {
            throw new InputException(place, "gives the id " + Cells.show(repeatedId) + " two labels; give each id one");
        }
    }

    /**
     * The first line is a header if it has no row number, or else if no other line has its label and there is a line to spare. Blank lines at the end
     * are passed over, unless it takes them to make up the rows.
     */
    private void findHeader(long rows, String owner) {
        int filled = lines.length();
        while (filled > 0 && words.get(lines.charAt(filled - 1)).isEmpty()) {
            filled--;
        }
        int[] uses = new int[words.size()];
        lines.chars().forEach(index -> uses[index]++);
        boolean alone = uses.length > 0 && uses[0] == 1;
        // Where few labels are alone in their class, one of them would hardly be on the first line by chance.
        boolean headed = firstLine.size() == 2
                ? !WHOLE.matcher(firstLine.get(0)).matches()
                : alone
                        && (lines.length() > rows
                                || RARE
                                                * Arrays.stream(uses)
                                                        .filter(count -> count == 1)
                                                        .count()
                                        <= rows);
        headerLines = headed ? 1 : 0;
        if (lines.length() - headerLines < rows || filled - headerLines > rows) {
            throw new InputException(
                    place,
                    "has " + (lines.length() - headerLines) + " labels"
                            + (headed ? " under the header " + Cells.show(words.get(0)) : "") + ", but " + owner
                            + " has " + rows
                            + " rows; give a label for each row, in order"
                            + (headed ? ", and put a header above that line if it is a label" : ""));
        }
    }

    boolean isKeyed() {
        return keyed;
    }

    /** Whether the file has a label for an id. */
    boolean has(String id) {
        return byId.containsKey(id);
    }

    /** The label of a row, counted from this file's first, or of its id. It is empty if the id is not listed. */
    String label(long row, String id) {
        if (!keyed) {
            return words.get(lines.charAt((int) row + headerLines));
        }
        Character index = byId.get(id);
        return index == null ? "" : words.get(index);
    }
}
