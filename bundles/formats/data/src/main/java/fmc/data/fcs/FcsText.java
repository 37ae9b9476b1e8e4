package fmc.data.fcs;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keywords of an FCS 3.1 file that is being written, and all of the file that surrounds its events. */
final class FcsText {
    private static final long MOST_IN_HEADER = 99_999_999;

    /** Offsets have a fixed width, so that their values do not move what they point to. */
    private static final String OFFSET = "%020d";

    /** The first of these that the keywords do not hold is the delimiter, since some readers mistake a doubled one. */
    private static final String DELIMITERS = "/|\\!~^\f\u001e\u001f";

    /** By the keyword in capitals. */
    private final Map<String, Map.Entry<String, String>> entries = new LinkedHashMap<>();

    /** Sets a keyword. One that is there keeps its place and its spelling. The standard allows no empty value. */
    void put(String key, Object value) {
        String text = value.toString().isEmpty() ? " " : value.toString();
        entries.merge(key.toUpperCase(Locale.ROOT), Map.entry(key, text), (old, next) -> Map.entry(old.getKey(), text));
    }

    /** Removes the keywords whose capitals match a regular expression. */
    void remove(String pattern) {
        entries.keySet().removeIf(Pattern.compile(pattern).asMatchPredicate());
    }

    /** Describes a linear channel, which is counted from 1. */
    void channel(int number, String name, int bytes, double range) {
        put("$P" + number + "N", name);
        put("$P" + number + "B", Byte.SIZE * bytes);
        put("$P" + number + "E", "0,0");
        put(
                "$P" + number + "R",
                BigDecimal.valueOf(Math.max(1, Math.ceil(range))).toBigInteger());
    }

    /** Writes the events between a file's head and its tail. */
    interface Events {
        void write() throws IOException;
    }

    /** Writes a file of one data set: HEADER, TEXT, DATA, ANALYSIS, and zeros in place of the optional checksum. */
    void write(OutputStream out, long eventBytes, Events events, byte[] analysis) throws IOException {
        put("$MODE", "L");
        Stream.of("$BEGINSTEXT", "$ENDSTEXT", "$NEXTDATA").forEach(key -> put(key, 0));
        locate("DATA", 0, 0);
        locate("ANALYSIS", 0, 0);
        long start = (long) Keywords.HEADER_BYTES + text().length;
        String header = "FCS3.1    " + field(Keywords.HEADER_BYTES, start - 1)
                + locate("DATA", start, eventBytes)
                + locate("ANALYSIS", analysis.length == 0 ? 0 : start + eventBytes, analysis.length);
        out.write(header.getBytes(StandardCharsets.US_ASCII));
        out.write(text());
        events.write();
        out.write(analysis);
        out.write("00000000".getBytes(StandardCharsets.US_ASCII));
    }

    /**
     * Sets a segment's keywords, and gives its part of the header. One that is absent starts at 0. An empty DATA ends just
     * before it starts, since FlowIO takes two zeros for one byte.
     */
    private String locate(String segment, long first, long length) {
        long last = first == 0 ? 0 : first + length - 1;
        put("$BEGIN" + segment, String.format(Locale.ROOT, OFFSET, first));
        put("$END" + segment, String.format(Locale.ROOT, OFFSET, last));
        return last > MOST_IN_HEADER ? field(0, 0) : field(first, last);
    }

    private static String field(long first, long last) {
        return String.format(Locale.ROOT, "%8d%8d", first, last);
    }

    private byte[] text() {
        List<String> words = entries.values().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .toList();
        String all = String.join("", words);
        String delimiter = Character.toString(
                DELIMITERS.chars().filter(c -> all.indexOf(c) < 0).findFirst().orElse('\f'));
        return words.stream()
                .map(word -> word.replace(delimiter, delimiter + delimiter))
                .collect(Collectors.joining(delimiter, delimiter, delimiter))
                .getBytes(StandardCharsets.UTF_8);
    }
}
