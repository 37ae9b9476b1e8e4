package fmc.parquet;

import fmc.formats.DataFile;
import fmc.formats.Limits;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Unpacks pages in Java alone, and refuses one that claims to grow beyond the limit. */
record Pages(DataFile file) implements CompressionCodecFactory {
    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput packed, int size) throws IOException {
                if (codec == CompressionCodecName.UNCOMPRESSED) {
                    return packed;
                }
                Limits.checkInflation(file.toString(), packed.size(), size);
                try (InputStream in = packed.toInputStream()) {
                    return BytesInput.from(unpack(codec, in, size));
                }
            }

            @Override
            public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) {
                throw new UnsupportedOperationException("pages are read on the heap");
            }

            @Override
            public void release() {}
        };
    }

    private byte[] unpack(CompressionCodecName codec, InputStream in, int size) throws IOException {
        if (codec == CompressionCodecName.GZIP) {
            try (InputStream unpacked = new GZIPInputStream(in)) {
                return unpacked.readNBytes(size);
            }
        }
        Decompressor decompressor = switch (codec) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            case LZ4_RAW -> new Lz4Decompressor();
            default ->
                throw file.fault("is compressed with " + codec + "; write it with snappy, zstd, gzip, lz4 or none");
        };
        byte[] packed = in.readAllBytes();
        byte[] page = new byte[size];
        if (decompressor.decompress(packed, 0, packed.length, page, 0, size) != size) {
            throw new IOException("a page is shorter than it says");
        }
        return page;
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("files are only read");
    }

    @Override
    public void release() {}
}
