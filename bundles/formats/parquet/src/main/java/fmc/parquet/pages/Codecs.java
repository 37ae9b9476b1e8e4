package fmc.parquet.pages;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Hands a page to the library for its codec. Parquet's own codecs need Hadoop and native code. */
final class Codecs {
    private Codecs() {}

    static boolean knows(CompressionCodecName codec) {
        return codec != CompressionCodecName.LZO;
    }

    /** Unpacks one array into another, both from the same place on, and gives the bytes that came out. */
    static int unpack(CompressionCodecName codec, byte[] packed, byte[] page, int from) throws IOException {
        InputStream stream = new ByteArrayInputStream(packed, from, packed.length - from);
        return switch (codec) {
            case GZIP -> read(new GZIPInputStream(stream, 1 << 16), page, from);
            case BROTLI -> read(new BrotliInputStream(stream), page, from);
            case SNAPPY -> block(new SnappyDecompressor(), packed, page, from);
            case ZSTD -> block(new ZstdDecompressor(), packed, page, from);
            case LZ4 -> lz4(packed, page, from);
            default -> block(new Lz4Decompressor(), packed, page, from);
        };
    }

    private static int read(InputStream unpacking, byte[] page, int from) throws IOException {
        try (unpacking) {
            return unpacking.readNBytes(page, from, page.length - from);
        }
    }

    private static int block(Decompressor codec, byte[] packed, byte[] page, int from) {
        return codec.decompress(packed, from, packed.length - from, page, from, page.length - from);
    }

    /**
     * Under this name fastparquet writes one bare block, and Spark writes Hadoop's frames: the unpacked size, and then
     * blocks that each follow their own size. A bare block's first byte is at least 16, so read as a size it is 256 MB
     * or more, which no frame has.
     */
    private static int lz4(byte[] packed, byte[] page, int from) {
        Decompressor codec = new Lz4Decompressor();
        if (Byte.toUnsignedInt(packed[from]) >= 16) {
            return block(codec, packed, page, from);
        }
        ByteBuffer frames = ByteBuffer.wrap(packed).position(from);
        int at = from;
        while (at < page.length) {
            for (int end = at + frames.getInt(); at < end; ) {
                int size = frames.getInt();
                at += codec.decompress(packed, frames.position(), size, page, at, page.length - at);
                frames.position(frames.position() + size);
            }
        }
        return at - from;
    }
}
