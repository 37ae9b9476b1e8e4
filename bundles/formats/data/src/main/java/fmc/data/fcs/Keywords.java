package fmc.data.fcs;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The HEADER and TEXT segments of one data set. Offsets in them count from the data set's start. */
final class Keywords {
    static final int HEADER_BYTES = 58;

    private final DataFile file;
    private final long base;
    private final String header;
    private final Map<String, String> values = new HashMap<>();

    /** The keywords in their order, with the case and the spaces that the file has. */
    private final Map<String, String> verbatim = new LinkedHashMap<>();

    private Keywords(DataFile file, long base) {
        this.file = file;
        this.base = base;
        header = new String(file.bytes(base, HEADER_BYTES).array(), StandardCharsets.ISO_8859_1);
    }

    static Keywords read(DataFile file, long base) {
        Keywords keywords = new Keywords(file, base);
        if (!keywords.header.matches("(?s)FCS(2\\.0|3\\.[0-2]).*")) {
            throw file.fault("starts with " + Cells.show(keywords.header.substring(0, 6))
                    + "; export it as FCS 2.0, 3.0, 3.1 or 3.2");
        }
        String text = keywords.segment(keywords.offset(0), keywords.offset(1));
        keywords.parse(text);
        long from = keywords.whole("$BEGINSTEXT", 0);
        long to = keywords.whole("$ENDSTEXT", 0);
        if (from > 0 && to > from && base + to < file.size()) {
            // Some makers keep other things in the supplemental segment, such as a zip file.
            String more = keywords.segment(from, to);
            if (more.charAt(0) == text.charAt(0)) {
                keywords.parse(more);
            }
        }
        return keywords;
    }

    private String segment(long from, long to) {
        if (from < HEADER_BYTES || to <= from || to - from > Limits.LINE) {
            throw damaged("the offsets of its keywords, " + from + " to " + to + ", make no sense");
        }
        file.require((double) (base + to + 1));
        return new String(file.bytes(base + from, (int) (to - from + 1)).array(), StandardCharsets.ISO_8859_1);
    }

    /** A value is UTF-8 from FCS 3.1 on. Earlier versions name no encoding, and their writers also use Latin-1. */
    private static String decoded(String latin1) {
        String utf8 = new String(latin1.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return utf8.indexOf('\uFFFD') < 0 ? utf8 : latin1;
    }

    /** In a value, a doubled delimiter stands for itself. After a keyword it is an empty value, as FCS 2.0 files have. */
    private void parse(String text) {
        char delimiter = text.charAt(0);
        int at = 1;
        for (int end = text.indexOf(delimiter, at); end >= 0; end = text.indexOf(delimiter, at)) {
            String key = decoded(text.substring(at, end)).strip();
            StringBuilder value = new StringBuilder();
            for (at = end + 1; at < text.length(); at++) {
                if (text.charAt(at) == delimiter) {
                    if (at + 1 == text.length() || text.charAt(at + 1) != delimiter) {
                        break;
                    }
                    at++;
                }
                value.append(text.charAt(at));
            }
            at++;
            String whole = decoded(value.toString());
            if (values.putIfAbsent(key.toUpperCase(Locale.ROOT), whole.strip()) == null && !key.isEmpty()) {
                verbatim.put(key, whole);
            }
        }
    }

    Map<String, String> verbatim() {
        return verbatim;
    }

    /** The ANALYSIS segment, in which other programs keep their results; empty if there is none. */
    byte[] analysis() {
        String offsets = header.substring(42, HEADER_BYTES).strip();
        boolean inHeader = offsets.matches("[ \\d]+") && offset(4) > 0;
        long from = inHeader ? offset(4) : whole("$BEGINANALYSIS", 0);
        long to = inHeader ? offset(5) : whole("$ENDANALYSIS", 0);
        return from >= HEADER_BYTES && to > from && to - from <= Limits.LINE && base + to < file.size()
                ? file.bytes(base + from, (int) (to - from + 1)).array()
                : new byte[0];
    }

    /** A keyword's value; empty if it has none. */
    String text(String key) {
        return values.getOrDefault(key, "");
    }

    long whole(String key, long otherwise) {
        return text(key).isEmpty() ? otherwise : asWhole(key, text(key));
    }

    double real(String key, String value) {
        if (!Cells.isNumber(value.strip()) || Double.isInfinite(Double.parseDouble(value))) {
            throw damaged(key + " has " + Cells.show(value) + " where a number belongs");
        }
        return Double.parseDouble(value);
    }

    ByteOrder byteOrder() {
        String stated = text("$BYTEORD").replace(" ", "");
        return switch (stated) {
            case "1", "1,2", "1,2,3,4", "1,2,3,4,5,6,7,8" -> ByteOrder.LITTLE_ENDIAN;
            case "2,1", "4,3,2,1", "8,7,6,5,4,3,2,1" -> ByteOrder.BIG_ENDIAN;
            default -> throw file.fault("has the byte order " + Cells.show(stated) + "; export it as FCS 3.1");
        };
    }

    /** Where the next data set starts in the file, or 0. */
    long next() {
        long next = whole("$NEXTDATA", 0);
        return next == 0 || base + next >= file.size() ? 0 : base + next;
    }

    DataSegment eventsByHeader() {
        return new DataSegment(base + offset(2), base + offset(3));
    }

    DataSegment eventsByText() {
        return new DataSegment(base + whole("$BEGINDATA", 0), base + whole("$ENDDATA", 0));
    }

    /** Whether an extent starts after the header, as one whose offsets are left out does not. */
    boolean canHold(DataSegment events) {
        return events.start() >= base + HEADER_BYTES;
    }

    /** Where the keywords' last byte is in the file. */
    long textEnd() {
        return base + offset(1);
    }

    InputException damaged(String problem) {
        return file.fault("is damaged: " + problem + "; export it again");
    }

    private long offset(int index) {
        String field = header.substring(10 + 8 * index, 18 + 8 * index).strip();
        return field.isEmpty() ? 0 : asWhole("the header", field);
    }

    private long asWhole(String where, String value) {
        if (!value.matches("0*\\d{1,17}")) {
            throw damaged(where + " has " + Cells.show(value) + " where a whole number belongs");
        }
        return Long.parseLong(value);
    }
}
