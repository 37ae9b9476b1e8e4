package fmc.parquet.pages;

import fmc.formats.arrays.NumberType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a page of numbers that are stored plainly or in a dictionary, many at a time. A null is NaN. The library
 * decodes them one at a time, which makes reading about three times as slow.
 */
final class NumberPage {
    /** The most entries that one call reads. */
    static final int STEP = 1024;

    final int entries;
    final long next;

    /** The dictionary, if the page uses one. */
    final @Nullable ByteBuffer dictionary;

    private final NumberType type;
    private final int defined;
    private final ByteBuffer bytes;
    private final @Nullable RunLengthDecoder repeats;
    private final @Nullable RunLengthDecoder levels;
    private final @Nullable RunLengthDecoder indices;
    private final int[] level = new int[STEP];
    private final int[] index = new int[STEP];

    NumberPage(Leaf leaf, Pages.Page page, Supplier<ByteBuffer> words) {
        type = leaf.stored();
        defined = leaf.column.getMaxDefinitionLevel();
        next = page.next();
        bytes = page.buffer();
        DataPageHeader first = page.header().getData_page_header();
        Encoding encoding;
        if (first != null) {
            entries = first.getNum_values();
            encoding = first.getEncoding();
            repeats = prefixed(leaf.column.getMaxRepetitionLevel(), first.getRepetition_level_encoding());
            levels = prefixed(defined, first.getDefinition_level_encoding());
        } else {
            DataPageHeaderV2 second = page.header().getData_page_header_v2();
            entries = second.getNum_values();
            encoding = second.getEncoding();
            repeats = runs(leaf.column.getMaxRepetitionLevel(), second.getRepetition_levels_byte_length());
            levels = runs(defined, second.getDefinition_levels_byte_length());
        }
        boolean coded = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        Pages.require(entries >= 0 && (coded || encoding == Encoding.PLAIN));
        dictionary = coded ? words.get() : null;
        int bits = coded && bytes.hasRemaining() ? bytes.get() : 0;
        indices = coded ? new RunLengthDecoder(bytes, bits) : null;
    }

    private @Nullable RunLengthDecoder prefixed(int highest, Encoding encoding) {
        Pages.require(highest == 0 || encoding == Encoding.RLE);
        return highest == 0 ? null : runs(highest, bytes.getInt());
    }

    private @Nullable RunLengthDecoder runs(int highest, int length) {
        ByteBuffer stretch = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return highest == 0 ? null : new RunLengthDecoder(stretch, BytesUtils.getWidthFromMaxInt(highest));
    }

    /** The bytes that it keeps in memory. */
    long held() {
        return (long) bytes.capacity() + (dictionary == null ? 0 : dictionary.capacity());
    }

    /** Reads entries into an array from a place on; for lists, also their levels, of which 0 starts a row. */
    void read(double[] into, int at, int count, int[] repeat) {
        if (repeats != null) {
            repeats.read(repeat, count);
        }
        int present = count;
        if (levels != null && !levels.skipAll(defined, count)) {
            levels.read(level, count);
            for (int i = 0; i < count; i++) {
                present -= level[i] == defined ? 0 : 1;
            }
        }
        if (indices != null && dictionary != null) {
            indices.read(index, present);
            for (int i = 0; i < present; i++) {
                into[at + i] = type.get(dictionary, Math.multiplyExact(index[i], type.bytes()));
            }
        } else {
            type.get(bytes.slice().order(ByteOrder.LITTLE_ENDIAN), into, at, present);
            bytes.position(bytes.position() + present * type.bytes());
        }
        for (int i = count - 1; i >= present; i--) {
            into[at + i] = level[i] == defined ? into[at + --present] : Double.NaN;
        }
    }
}
