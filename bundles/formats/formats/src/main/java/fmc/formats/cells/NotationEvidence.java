package fmc.formats.cells;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a table's first rows show of its decimal mark, its thousands and its columns' units. */
final class NotationEvidence {
    private final boolean semicolons;
    private final Map<Integer, String> units = new HashMap<>();

    /** The columns that have a plain number, and those that have one too large to be a share of 1. */
    private final BitSet plain = new BitSet();

    private final BitSet large = new BitSet();

    /** The columns that have a whole number with no mark, and those that have one like 1,200. */
    private final BitSet whole = new BitSet();

    private final BitSet endsInZero = new BitSet();

    /** How many cells show that the point, or the comma, is the decimal mark. */
    private int points;

    private int commas;

    /** How many cells are like 1,234, and how many like 1.234. */
    private int unclearCommas;

    private int unclearPoints;
    private boolean thousands;

    NotationEvidence(List<SampleRow> rows, boolean semicolons) {
        this.semicolons = semicolons;
        for (SampleRow row : rows) {
            for (int c = 0; c < row.cells().size(); c++) {
                add(row.cell(c), c);
            }
        }
    }

    private void add(String cell, int column) {
        if (Cells.isNumber(cell)) {
            plain.set(column);
            if (!large.get(column) && Math.abs(Double.parseDouble(cell)) > 1) {
                large.set(column);
            }
            addMarks(cell, column);
        } else if (Notation.looksNumeric(cell)) {
            Amount amount = Amount.of(Notation.plain(cell));
            String digits = amount.digits();
            if (amount.unit().isEmpty()) {
                plain.set(column);
                large.set(column, large.get(column) || !digits.startsWith("0"));
            } else {
                units.putIfAbsent(column, amount.unit());
            }
            if (amount.takesPoint() && !semicolons && digits.indexOf('.') < 0 && Notation.isGrouped(digits)) {
                thousands = true;
            } else {
                addMarks(digits, column);
            }
        }
    }

    private void addMarks(String cell, int column) {
        int point = cell.lastIndexOf('.');
        int comma = cell.lastIndexOf(',');
        if (comma < 0 && point < 0) {
            whole.set(column);
        } else if (comma < 0 && Cells.isNumber(cell)) {
            boolean unclear = semicolons && Notation.isGrouped(cell);
            unclearPoints += unclear ? 1 : 0;
            points += unclear ? 0 : 1;
        } else if (comma >= 0 && Cells.isNumber(cell.replace(',', '.'))) {
            if (semicolons || !Notation.isGrouped(cell)) {
                commas++;
            } else {
                unclearCommas++;
                endsInZero.set(column, endsInZero.get(column) || cell.endsWith("0"));
            }
        } else if (comma >= 0 && Notation.isGrouped(cell)) {
            boolean commaIsDecimal = comma > point && comma == cell.indexOf(',');
            thousands |= point >= 0 || !commaIsDecimal;
            commas += commaIsDecimal ? 1 : 0;
            points += commaIsDecimal ? 0 : 1;
        }
    }

    char decimal() {
        return commas > points || (unclearPoints > 0 && points == 0) ? ',' : '.';
    }

    /**
     * Whether the other mark parts thousands. One 1,234 among decimal points may be a slip, but several are not, and the same goes for 1.234 among decimal commas. And
     * whoever writes the fraction 1,200 with its zeros does not write 15 beside it.
     */
    boolean showsThousands() {
        boolean commaParts = commas == 0 && unclearCommas > 1 && (points > 0 || endsInZero.intersects(whole));
        boolean pointParts = points == 0 && unclearPoints > 1 && commas > 0;
        return commaParts || pointParts || (thousands && (points == 0 || commas == 0));
    }

    /** Beside 40%, the number 0.4 is clear, but 40 is not. */
    Map<Integer, String> units() {
        Map<Integer, String> all = new HashMap<>(units);
        plain.stream().forEach(column -> all.putIfAbsent(column, ""));
        large.stream().forEach(column -> all.replace(column, Amount.PERCENT, ""));
        return all;
    }
}
