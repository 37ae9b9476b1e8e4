package fmc.xlsx;

import fmc.formats.cells.Cells;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Turns what a cell stores into text, by the workbook's shared strings, number formats and calendar. */
final class CellValues {
    /** What a number format may hold that says nothing about dates: literals, escapes, colours and locales. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]");

    private static final Pattern DATE_PARTS = Pattern.compile("(?i)[dyh]|mm|ss");

    /** A place for a number's digit. Zeros after the seconds are their fraction. */
    private static final Pattern DIGIT = Pattern.compile("(?i)#|(?<!s[.,]0{0,2})0");

    /** The numbers of the built-in formats for dates and times, East Asian ones included. */
    private static final Pattern BUILT_IN_DATE = Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]");

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final double LAST_DATE = 2_958_465;
    private static final long DAY_MILLIS = 86_400_000;

    /** The day after the 29 February 1900 that spreadsheets count, though there was none. */
    private static final int MARCH_1900 = 61;

    private final List<String> strings = new ArrayList<>();
    private final BitSet dateStyles = new BitSet();
    private final boolean from1904;

    CellValues(WorkbookParts parts, List<WorkbookParts.Link> links, boolean from1904) {
        this.from1904 = from1904;
        WorkbookParts.Link.path(links, "sharedStrings")
                .ifPresent(path -> parts.load(path, xml -> {
                    if (xml.is("si")) {
                        strings.add(unescaped(xml.richText()));
                    }
                }));
        Map<String, String> formats = new HashMap<>();
        WorkbookParts.Link.path(links, "styles").ifPresent(path -> parts.load(path, xml -> readStyles(xml, formats)));
    }

    private void readStyles(XmlWalker xml, Map<String, String> formats) throws XMLStreamException {
        if (xml.is("numFmt")) {
            formats.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
        } else if (xml.is("cellXfs")) {
            int style = 0;
            for (int outer = xml.depth(); xml.nextInside(outer); ) {
                if (xml.is("xf")) {
                    String id = xml.attribute("numFmtId");
                    String format = formats.get(id);
                    dateStyles.set(
                            style++, format == null ? BUILT_IN_DATE.matcher(id).matches() : isDate(format));
                }
            }
        }
    }

    private static boolean isDate(String format) {
        String bare = LITERALS.matcher(format).replaceAll("");
        return DATE_PARTS.matcher(bare).find() && !DIGIT.matcher(bare).find();
    }

    /** Whether cells of this type hold text. */
    static boolean isText(String type) {
        return type.equals("s") || type.equals("str") || type.equals("inlineStr");
    }

    /** An error, such as a division by zero, is a missing value. Dates are written as in ISO 8601. */
    String text(String type, String style, String stored) throws XMLStreamException {
        String value = Cells.trim(stored);
        if (value.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "s" -> shared(Integer.parseInt(value));
            case "str", "inlineStr" -> unescaped(value);
            case "b" -> Boolean.toString(value.equals("1") || value.equalsIgnoreCase("true"));
            case "e" -> "#N/A";
            case "d" ->
                value.replaceFirst("(T\\d\\d:\\d\\d):00(\\.0*)?Z?$", "$1").replaceFirst("T00:00$", "");
            default -> number(value, !style.isEmpty() && dateStyles.get(Math.max(0, Integer.parseInt(style))));
        };
    }

    private String shared(int index) throws XMLStreamException {
        if (index < 0 || index >= strings.size()) {
            throw new XMLStreamException("there is no shared string " + index);
        }
        return strings.get(index);
    }

    /** What is not a number, such as the NaN that some programs write, is left for the column's reader to judge. */
    private String number(String stored, boolean dated) {
        if (!Cells.isNumber(stored)) {
            return stored;
        }
        double value = Double.parseDouble(stored);
        if (!dated || value < 0 || value > LAST_DATE) {
            return Cells.of(value);
        }
        LocalDate origin = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, value < MARCH_1900 ? 31 : 30);
        return origin.atStartOfDay()
                .plus(Math.round(value * DAY_MILLIS), ChronoUnit.MILLIS)
                .toString()
                .replaceFirst("T00:00$", "");
    }

    /** A character that XML cannot hold is written as in _x000D_. */
    private static String unescaped(String text) {
        return Cells.trim(
                text.contains("_x")
                        ? ESCAPE.matcher(text)
                                .replaceAll(escape -> Matcher.quoteReplacement(
                                        Character.toString(Integer.parseInt(escape.group(1), 16))))
                        : text);
    }
}
