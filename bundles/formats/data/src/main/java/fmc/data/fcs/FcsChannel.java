package fmc.data.fcs;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One channel of a cytometer. A stored x means floor · 10^(decades · x / range) if decades > 0, and else x / gain.
 *
 * @param bookkeeping whether it is a clock or a counter, and says nothing about the cell
 * @param mask the bits of an integer that count; 0 for floating point
 */
record FcsChannel(
        String name,
        String marker,
        boolean bookkeeping,
        int bytes,
        long mask,
        double range,
        double decades,
        double floor,
        double gain) {
    private static final int TABLE = 1 << 12;

    /** A clock, or one half of it, as in Time, TIME_MSW, Timestamp and Computed Time. */
    private static final String CLOCK =
            "((computed|elapsed|acquisition|acq|absolute|event|sort)[\\W_]?)?(time(stamp)?|clock)([\\W_\\d].*|[ml]s[wb]?)?";

    /** The number of an event, or of the file or sample that it came from. */
    private static final String COUNTER =
            "events?|index|(event|cell|file|sample|original)[\\W_]{0,2}(count(er)?|number|num|no|#|id|index)";

    /** What {@code fmc encode} adds. */
    private static final String ENCODED = "(code|cluster|plot[XY])(\\..+)?";

    private static final Pattern BOOKKEEPING =
            Pattern.compile("(?i)hdr-.*|event.?length|" + CLOCK + "|" + COUNTER + "|" + ENCODED);
    private static final Pattern CLOCK_MARKER = Pattern.compile("(?i)time([\\W_]?[ml]sw)?");

    /** The values of FCS 3.2's $PnTYPE that are no measurement. */
    private static final Pattern BOOKKEEPING_TYPE = Pattern.compile("(?i)time|index|classification");

    static List<FcsChannel> all(DataFile file, Keywords keywords, boolean linearise) {
        long count = keywords.whole("$PAR", 0);
        Limits.check(file.toString(), 1, count);
        return IntStream.rangeClosed(1, (int) count)
                .mapToObj(number -> of(keywords, number, linearise))
                .toList();
    }

    /** The channel with this number, counted from 1. */
    private static FcsChannel of(Keywords keywords, int number, boolean linearise) {
        String key = "$P" + number;
        String name = keywords.text(key + "N").isEmpty() ? "P" + number : keywords.text(key + "N");
        String own = keywords.text(key + "DATATYPE");
        String type = (own.isEmpty() ? keywords.text("$DATATYPE") : own).toUpperCase(Locale.ROOT);
        if (!type.matches("[IFD]")) {
            throw keywords.damaged(key + "DATATYPE is not I, F or D");
        }
        boolean bookkeeping = BOOKKEEPING.matcher(name).matches()
                || BOOKKEEPING_TYPE.matcher(keywords.text(key + "TYPE")).matches();
        long bits = keywords.whole(key + "B", 0);
        boolean integer = type.equals("I");
        if (integer ? bits % 8 != 0 || bits < 8 || bits > 64 : bits != (type.equals("F") ? 32 : 64)) {
            throw keywords.damaged(key + "B gives " + bits + " bits to a value of type " + type);
        }
        double range = integer ? keywords.real(key + "R", keywords.text(key + "R")) : 1;
        if (range <= 0) {
            throw keywords.damaged(key + "R is not above zero");
        }
        long mask = integer ? -1L >>> Long.numberOfLeadingZeros(Math.max(1, (long) Math.ceil(range) - 1)) : 0;
        double decades = 0;
        double floor = 1;
        double gain = 1;
        if (linearise && !bookkeeping) {
            String[] amplifier = keywords.text(key + "E").split(",", -1);
            if (integer && amplifier.length == 2) {
                decades = keywords.real(key + "E", amplifier[0]);
                floor = keywords.real(key + "E", amplifier[1]);
            }
            gain = keywords.text(key + "G").isEmpty() ? 1 : keywords.real(key + "G", keywords.text(key + "G"));
        }
        // Old files write 0 for a floor or a gain of 1.
        return new FcsChannel(
                name,
                keywords.text(key + "S"),
                bookkeeping || CLOCK_MARKER.matcher(keywords.text(key + "S")).matches(),
                (int) bits / 8,
                mask,
                range,
                decades,
                floor > 0 ? floor : 1,
                gain > 0 ? gain : 1);
    }

    /** Whether float32 holds all that the file does. */
    boolean fitsFloat() {
        return mask == 0 ? bytes == Float.BYTES : mask < 1 << 24 && decades <= 0 && gain == 1;
    }

    /** Whether the stored number is a float32 that needs no change. */
    boolean isBareFloat() {
        return mask == 0 && bytes == Float.BYTES && gain == 1;
    }

    /** What each stored integer means, if they are few and logarithmic; or else nothing. */
    double[] table() {
        int size = decades > 0 && mask > 0 && mask < TABLE ? (int) mask + 1 : 0;
        return IntStream.range(0, size).mapToDouble(this::linear).toArray();
    }

    double value(ByteBuffer events, int at) {
        return linear(stored(events, at));
    }

    double stored(ByteBuffer events, int at) {
        if (mask == 0) {
            return bytes == Float.BYTES ? events.getFloat(at) : events.getDouble(at);
        }
        return (double) integer(events, at);
    }

    long integer(ByteBuffer events, int at) {
        long stored = 0;
        for (int b = 0; b < bytes; b++) {
            stored = (stored << 8)
                    | Byte.toUnsignedInt(events.get(at + (events.order() == ByteOrder.BIG_ENDIAN ? b : bytes - 1 - b)));
        }
        return stored & mask;
    }

    private double linear(double x) {
        return decades > 0 ? floor * StrictMath.pow(10, decades * x / range) : x / gain;
    }
}
