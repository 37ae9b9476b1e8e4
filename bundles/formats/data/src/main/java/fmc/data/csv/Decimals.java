package fmc.data.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Finds the end of a plain decimal number and its correctly rounded value, in one pass over its bytes. */
final class Decimals {
    /** Up to here both the digits and the power of ten are exact in float64, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    /** Up to here the digits fit in a long. */
    private static final int LONG_DIGITS = 18;

    private static final double DOUBT = 0x1p-40;
    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private static final long[] TENS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

    private final byte[] bytes;
    private final ByteBuffer words;
    private final byte mark;

    /** The value that the last scan found. */
    double value;

    /** The bytes must end in one that is no part of a number. */
    Decimals(byte[] bytes, char mark) {
        this.bytes = bytes;
        words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.mark = (byte) mark;
    }

    /** Where the number that starts here ends, or -1 if none starts. */
    int scan(int start) {
        byte[] text = bytes;
        // Without a branch: signs are as good as random.
        int negative = (((text[start] & 0xFF) ^ '-') - 1) >>> 31;
        int first = start + negative;
        int at = first;
        long digits = 0;
        for (; isDigit(text[at]); at++) {
            digits = 10 * digits + (text[at] - '0');
        }
        int count = at - first;
        int point = -1;
        int places = 0;
        if (text[at] == mark) {
            point = at++;
            if (at < text.length - Long.BYTES) {
                // Eight places at once: a loop's end would be mispredicted, since their number varies.
                long word = words.getLong(at) ^ 0x3030303030303030L;
                int run = Long.numberOfTrailingZeros(((word + 0x7676767676767676L) | word) & 0x8080808080808080L) >> 3;
                digits = TENS[run] * digits + number(word << (32 - 4 * run) << (32 - 4 * run));
                at += run;
            }
            for (; isDigit(text[at]); at++) {
                digits = 10 * digits + (text[at] - '0');
            }
            places = at - point - 1;
        }
        count += places;
        if (count == 0) {
            return -1;
        }
        if (count > LONG_DIGITS || (text[at] | 0x20) == 'e') {
            return scanLong(start, point, at);
        }
        double size = count <= EXACT_DIGITS ? (double) digits / POWERS[places] : quotient(digits, POWERS[places]);
        value = size * (1 - 2 * negative);
        return Double.isNaN(size) ? scanLong(start, point, at) : at;
    }

    /** The value of eight digits, one to a byte, the first in the lowest. Neighbours are joined three times over. */
    private static long number(long word) {
        long pairs = (10 * word + (word >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (100 * pairs + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (10_000 * fours + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** A division corrected by its exact remainder; NaN if the result is too near a tie to be sure of. */
    private static double quotient(long digits, double power) {
        double high = (double) digits;
        double rough = high / power;
        double correction = (remainder(high, rough, power) + (double) (digits - (long) high)) / power;
        double above = rough + correction * (1 + DOUBT);
        return above == rough + correction * (1 - DOUBT) ? above : Double.NaN;
    }

    /** Exactly whole − a b, if that is small: Dekker's product. Math.fma is very slow on processors that lack it. */
    private static double remainder(double whole, double a, double b) {
        double aHigh = upperHalf(a);
        double bHigh = upperHalf(b);
        double aLow = a - aHigh;
        double bLow = b - bHigh;
        double product = a * b;
        return (whole - product) - ((aHigh * bHigh - product + aHigh * bLow + aLow * bHigh) + aLow * bLow);
    }

    /** Rounded to 26 bits, by Veltkamp's split. */
    private static double upperHalf(double value) {
        double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    }

    private static boolean isDigit(byte b) {
        return (char) (b - '0') < 10;
    }

    private int scanLong(int start, int point, int digitsEnd) {
        int at = digitsEnd;
        if ((bytes[at] | 0x20) == 'e') {
            int exponent = at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1);
            at = exponent;
            while (isDigit(bytes[at])) {
                at++;
            }
            if (at == exponent) {
                return -1;
            }
        }
        if (point < 0 || mark == '.') {
            value = JavaDoubleParser.parseDouble(bytes, start, at - start);
        } else {
            bytes[point] = '.';
            value = JavaDoubleParser.parseDouble(bytes, start, at - start);
            bytes[point] = mark;
        }
        return at;
    }
}
