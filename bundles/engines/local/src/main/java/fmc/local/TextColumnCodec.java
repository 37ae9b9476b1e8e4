package fmc.local;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A block's column of text as bytes: the distinct words, and then which one each row has. */
final class TextColumnCodec {
    private TextColumnCodec() {}

    static byte[] pack(String[] cells) {
        Map<String, Integer> numbers = new HashMap<>();
        List<byte[]> words = new ArrayList<>();
        short[] chosen = new short[cells.length];
        int size = Short.BYTES * (1 + cells.length);
        for (int r = 0; r < cells.length; r++) {
            Integer known = numbers.putIfAbsent(cells[r], words.size());
            chosen[r] = (short) (known == null ? words.size() : known);
            if (known == null) {
                words.add(cells[r].getBytes(StandardCharsets.UTF_8));
                size += Integer.BYTES + words.get(chosen[r]).length;
            }
        }
        ByteBuffer packed = ByteBuffer.allocate(size).putShort((short) words.size());
        words.forEach(word -> packed.putInt(word.length).put(word));
        packed.asShortBuffer().put(chosen);
        return packed.array();
    }

    static String[] unpack(ByteBuffer packed, int rows) {
        String[] words = new String[packed.getShort()];
        for (int w = 0; w < words.length; w++) {
            byte[] word = new byte[packed.getInt()];
            packed.get(word);
            words[w] = new String(word, StandardCharsets.UTF_8);
        }
        String[] cells = new String[rows];
        for (int r = 0; r < rows; r++) {
            cells[r] = words[packed.getShort()];
        }
        return cells;
    }
}
