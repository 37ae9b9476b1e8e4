package fmc.xlsx;

import fmc.formats.cells.SampleRow;
import fmc.formats.files.Limits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** One pass over a worksheet's rows. A row or a cell that does not give its place follows the one before. */
final class SheetRows {
    private static final int LETTERS = 26;

    private final XmlWalker xml;
    private final CellValues values;
    private final long skip;
    private long row;

    // What the formulas have shown so far.

    private @Nullable String valueless;
    private final Map<Integer, String> firstZeros = new TreeMap<>();
    private final BitSet calculated = new BitSet();

    SheetRows(XmlWalker xml, CellValues values, long skip) {
        this.xml = xml;
        this.values = values;
        this.skip = skip;
    }

    /** The next row that holds anything, or null at the end. */
    @Nullable
    SampleRow next() throws XMLStreamException {
        while (xml.next()) {
            if (xml.is("row") && xml.depth() == 3) {
                row = xml.attribute("r").isEmpty() ? row + 1 : Long.parseLong(xml.attribute("r"));
                SampleRow line = row > skip ? line() : null;
                if (line != null && !line.cells().isEmpty()) {
                    return line;
                }
            }
        }
        return null;
    }

    /** The first formula so far that has no saved value. */
    Optional<String> valueless() {
        return Optional.ofNullable(valueless);
    }

    /** The first formula of a column in which every formula has the saved value 0. */
    Optional<String> zeroed() {
        return firstZeros.entrySet().stream()
                .filter(column -> !calculated.get(column.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private SampleRow line() throws XMLStreamException {
        List<String> cells = new ArrayList<>();
        BitSet texts = new BitSet();
        int column = -1;
        for (int outer = xml.depth(); xml.nextInside(outer); ) {
            if (xml.is("c")) {
                column = column(xml.attribute("r"), column + 1);
                String type = xml.attribute("t");
                String text = values.text(type, xml.attribute("s"), stored(type, column));
                if (!text.isEmpty()) {
                    while (cells.size() <= column) {
                        cells.add("");
                    }
                    cells.set(column, text);
                    texts.set(column, CellValues.isText(type));
                }
            }
        }
        return new SampleRow(row, cells, texts);
    }

    /** Reads a cell's element. */
    private String stored(String type, int column) throws XMLStreamException {
        String stored = null;
        boolean formula = false;
        for (int outer = xml.depth(); xml.nextInside(outer); ) {
            if (xml.is("v")) {
                stored = xml.text();
            } else if (xml.is("is")) {
                stored = xml.richText();
            } else {
                formula |= xml.is("f");
            }
        }
        if (formula) {
            if (stored == null || (stored.isBlank() && !CellValues.isText(type))) {
                valueless = valueless == null ? address(column) : valueless;
            } else if (stored.equals("0") && type.isEmpty()) {
                firstZeros.computeIfAbsent(column, this::address);
            } else {
                calculated.set(column);
            }
        }
        return stored == null ? "" : stored;
    }

    /** The column of an address such as AB7, counted from 0. */
    private static int column(String address, int otherwise) throws XMLStreamException {
        long number = 0;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && number <= Limits.COLUMNS; at++) {
            number = LETTERS * number + Character.toUpperCase(address.charAt(at)) - 'A' + 1;
        }
        long column = number == 0 ? otherwise : number - 1;
        if (column >= Limits.COLUMNS) {
            throw new XMLStreamException("there is no such column");
        }
        return (int) column;
    }

    private String address(int column) {
        StringBuilder address = new StringBuilder().append(row);
        for (int rest = column; rest >= 0; rest = rest / LETTERS - 1) {
            address.insert(0, (char) ('A' + rest % LETTERS));
        }
        return address.toString();
    }
}
