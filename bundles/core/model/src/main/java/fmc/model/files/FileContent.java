package fmc.model.files;

import com.google.gson.JsonElement;
import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.config.json.Json;
import fmc.formats.writing.CsvBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/** What goes into a file. */
@FunctionalInterface
public interface FileContent {
    void writeTo(OutputStream out) throws IOException;

    static FileContent of(JsonElement json) {
        return out -> out.write(Json.print(json).getBytes(StandardCharsets.UTF_8));
    }

    /** The text of the lines from one up to another. */
    interface Lines {
        byte[] between(int from, int to);
    }

    /** Formats lines of so many values side by side, a few at a time, and writes them in order. */
    static void inSlices(Runner runner, int count, int values, Lines lines, OutputStream out) throws IOException {
        int step = Math.max(1, (1 << 15) / values);
        inOrder(
                chunks -> runner.inOrder(
                        (count + step - 1) / step,
                        i -> lines.between(i * step, Math.min(count, (i + 1) * step)),
                        chunks),
                out);
    }

    /** Writes the chunks that some work hands over. */
    static void inOrder(Consumer<Consumer<byte[]>> work, OutputStream out) throws IOException {
        IOException[] failure = new IOException[1];
        try {
            work.accept(bytes -> {
                try {
                    out.write(bytes);
                } catch (IOException e) {
                    failure[0] = e;
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            if (failure[0] == null) {
                throw e;
            }
            throw failure[0];
        }
    }

    /** A table of numbers under a header. */
    static FileContent of(List<String> header, Matrix values) {
        return out -> {
            CsvBuilder csv = new CsvBuilder().header(header);
            for (int r = 0; r < values.rows(); r++) {
                csv.numbers(values.row(r)).endRow().drainTo(out);
            }
        };
    }
}
