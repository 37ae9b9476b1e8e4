package fmc.data.text;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;

/** A file of text, in the encoding that its byte-order mark or else the user states. */
public record TextFile(DataFile file, Charset charset) {
    /** What the parameter {@code encoding} means. */
    public static final String ENCODING = "The encoding of text that has no byte-order mark, such as windows-1252";

    public static TextFile of(Path path, String encoding) {
        DataFile file = new DataFile(path);
        String marked = file.stream(in -> BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get()
                .getBOMCharsetName());
        try {
            return new TextFile(file, Charset.forName(marked == null ? encoding : marked));
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "encoding", Cells.show(encoding) + " is unknown; use a name such as UTF-8, windows-1252 or UTF-16");
        }
    }

    /** Whether the file's own bytes are the UTF-8 text, so that reading can start anywhere. */
    public boolean isPlain() {
        return charset.equals(StandardCharsets.UTF_8) && !file.isPacked();
    }

    /** Reads the text as UTF-8 bytes. */
    public <T> T utf8(DataFile.Reading<InputStream, T> reading) {
        return file.stream(in -> reading.from(
                charset.equals(StandardCharsets.UTF_8) ? in : new Recoded(new InputStreamReader(in, charset))));
    }

    /** Reads the text line by line. */
    public <T> T lines(DataFile.Reading<LineReader, T> reading) {
        return file.stream(in -> reading.from(new LineReader(file, new InputStreamReader(in, charset))));
    }

    private static final class Recoded extends InputStream {
        private final Reader reader;
        private final char[] chars = new char[1 << 14];
        private ByteBuffer bytes = ByteBuffer.allocate(0);

        Recoded(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(bytes.get()) : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = Math.min(length, bytes.remaining());
            bytes.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (!bytes.hasRemaining()) {
                int count = Math.max(0, reader.read(chars, 0, chars.length - 1));
                if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
                    count += Math.max(0, reader.read(chars, count, 1));
                }
                bytes = StandardCharsets.UTF_8.encode(CharBuffer.wrap(chars, 0, count));
            }
            return bytes.hasRemaining();
        }
    }
}
