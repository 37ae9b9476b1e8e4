package fmc.study.run;

import com.google.gson.JsonObject;
import fmc.config.json.Json;
import fmc.model.files.FileContent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The files and result of a finished run, before they are written. It is serialised as bytes, so that a cluster can
 * return it.
 */
record RunOutput(Map<String, FileContent> files, JsonObject result, List<String> notes) implements Serializable {
    private Object writeReplace() {
        Map<String, byte[]> bytes = new LinkedHashMap<>();
        files.forEach((name, content) -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try {
                content.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            bytes.put(name, out.toByteArray());
        });
        return new Packed(bytes, Json.print(result), notes);
    }

    private record Packed(Map<String, byte[]> files, String result, List<String> notes) implements Serializable {
        private Object readResolve() {
            Map<String, FileContent> contents = new LinkedHashMap<>();
            files.forEach((name, bytes) -> contents.put(name, out -> out.write(bytes)));
            return new RunOutput(contents, Json.parseObject(result, RunFolder.RESULT), notes);
        }
    }
}
