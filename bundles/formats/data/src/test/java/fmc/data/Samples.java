package fmc.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Small binary files, laid out from their formats' specifications. */
public final class Samples {
    private Samples() {}

    public static byte[] npy(String type, boolean fortran, String shape, byte[] values) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': "
                + shape + ", }\n";
        return join("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header, values);
    }

    /** An FCS file whose keywords are between slashes, with its events at byte 1000. */
    public static byte[] fcs(String keywords, byte[] events, boolean offsetsInHeader) {
        int end = 1000 + events.length - 1;
        String text = "/$MODE/L/" + keywords + (offsetsInHeader ? "" : "$BEGINDATA/1000/$ENDDATA/" + end + "/");
        String header = String.format(
                Locale.ROOT,
                "FCS3.0    %8d%8d%8d%8d%8d%8d",
                58,
                57 + text.length(),
                offsetsInHeader ? 1000 : 0,
                offsetsInHeader ? end : 0,
                0,
                0);
        return join(header + text + " ".repeat(942 - text.length()), events);
    }

    /** Float events of Time, FL1 (CD4/CD8) and FL2, with more keywords. */
    public static byte[] cytometry(String more, float... events) {
        return fcs(
                "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/3/$TOT/" + events.length / 3
                        + "/$P1N/Time/$P1B/32/$P2N/FL1/$P2S/CD4//CD8/$P2B/32/$P3N/FL2/$P3B/32/" + more,
                floats(ByteOrder.LITTLE_ENDIAN, events),
                false);
    }

    public static byte[] floats(ByteOrder order, float... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(order);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    public static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }

    private static byte[] join(String text, byte[] rest) {
        return ByteBuffer.allocate(text.length() + rest.length)
                .put(text.getBytes(StandardCharsets.ISO_8859_1))
                .put(rest)
                .array();
    }
}
