package fmc.parquet.pages;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ParquetDecodingException;

/** One column of one row group, read a page at a time. The library's own reader would load all its pages at once. */
public record Pages(DataFile file, ColumnChunkMetaData chunk) {
    /**
     * An unpacked page.
     *
     * @param next where the page after it starts
     */
    record Page(PageHeader header, byte[] bytes, long next) {
        ByteBuffer buffer() {
            return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }

        boolean holdsData() {
            return header.isSetData_page_header() || header.isSetData_page_header_v2();
        }
    }

    /** The first page, which is the dictionary if there is one. */
    Page first() {
        return at(chunk.getStartingPos());
    }

    /** The first page of values from a position on. */
    Page data(long position) {
        Page page = at(position);
        while (!page.holdsData()) {
            page = at(page.next);
        }
        return page;
    }

    Page at(long position) {
        long end = chunk.getStartingPos() + chunk.getTotalSize();
        require(position < end);
        return file.seek(in -> {
            in.seek(position);
            PageHeader header = header(in);
            long next = in.getFilePointer() + header.getCompressed_page_size();
            require(next > position && next <= file.size());
            Limits.checkMemory(
                    file.toString(),
                    "a page",
                    (long) header.getCompressed_page_size() + header.getUncompressed_page_size(),
                    "write it with smaller pages");
            byte[] packed = new byte[header.getCompressed_page_size()];
            in.readFully(packed);
            if (header.isSetCrc()) {
                CRC32 sum = new CRC32();
                sum.update(packed);
                require((int) sum.getValue() == header.getCrc());
            }
            return new Page(header, unpack(header, packed), next);
        });
    }

    /** Reads a header, and leaves the file just after it. */
    private static PageHeader header(RandomAccessFile in) {
        try {
            var buffered = new BufferedInputStream(new FileInputStream(in.getFD()), 512) {
                int unread() {
                    return count - pos;
                }
            };
            PageHeader header = Util.readPageHeader(buffered);
            in.seek(in.getFilePointer() - buffered.unread());
            return header;
        } catch (IOException e) {
            throw new ParquetDecodingException(e);
        }
    }

    private byte[] unpack(PageHeader header, byte[] packed) throws IOException {
        CompressionCodecName codec = chunk.getCodec();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (codec == CompressionCodecName.UNCOMPRESSED || (second != null && !second.isIs_compressed())) {
            return packed;
        }
        // The second version leaves its levels unpacked.
        int bare = second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        byte[] page = new byte[header.getUncompressed_page_size()];
        System.arraycopy(packed, 0, page, 0, bare);
        int size = page.length - bare;
        if (!Codecs.knows(codec)) {
            throw file.fault("is compressed with " + codec + "; write it with snappy, zstd, gzip, lz4, brotli or none");
        }
        require(size == 0 || Codecs.unpack(codec, packed, page, bare) == size);
        return page;
    }

    /** Stops at something that the format forbids. */
    public static void require(boolean sound) {
        if (!sound) {
            throw new ParquetDecodingException("the page is damaged");
        }
    }
}
