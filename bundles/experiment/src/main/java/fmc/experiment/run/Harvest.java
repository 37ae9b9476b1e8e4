package fmc.experiment.run;

import com.google.gson.JsonObject;
import fmc.experiment.files.Content;
import fmc.experiment.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that a finished run has for its folder. It can travel, as bytes. */
record Harvest(Map<String, Content> files, JsonObject result, List<String> notes) implements Serializable {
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
            Map<String, Content> contents = new LinkedHashMap<>();
            files.forEach((name, bytes) -> contents.put(name, out -> out.write(bytes)));
            return new Harvest(contents, Json.parseObject(result, RunFolder.RESULT), notes);
        }
    }
}
