package fmc.workbench.http;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer.
 *
 * @param policy its Content-Security-Policy
 */
public record Reply(String type, String policy, InputStream body) {
    private static final JsonSerializer<Double> NUMBERS =
            (number, type, context) -> Double.isFinite(number) ? new JsonPrimitive(number) : JsonNull.INSTANCE;

    /** Writes NaN, which JSON lacks, as null. */
    static final Gson GSON = new GsonBuilder()
            .registerTypeAdapter(Double.class, NUMBERS)
            .registerTypeAdapter(double.class, NUMBERS)
            .create();

    /** Only the workbench's own scripts run. Styles may be inline, as the charts' tooltips are. */
    private static final String OWN = "default-src 'none'; script-src 'self'; connect-src 'self'; "
            + "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** A page from the folder may be anyone's: it gets an origin of its own, which the guard refuses, and no network. */
    private static final String FOREIGN = "sandbox allow-scripts allow-downloads; default-src 'none'; "
            + "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; "
            + "form-action 'none'; frame-ancestors 'none'";

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    public static Reply json(Object value) {
        return of("application/json", GSON.toJson(value));
    }

    static Reply of(String type, String text) {
        return new Reply(type, OWN, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** A part of the workbench's page. */
    public static Reply asset(@Nullable URL resource) throws IOException {
        if (resource == null) {
            throw LoopbackServer.notFound();
        }
        return asset(resource.getPath(), resource.openStream());
    }

    public static Reply asset(String name, InputStream content) {
        return new Reply(typeOf(name), OWN, content);
    }

    /** A user's file: a page to view, or else a download. It never counts as a script or a style. */
    public static Reply file(Path file) throws IOException {
        String type = typeOf(file.toString().endsWith(".html") ? ".html" : "");
        return new Reply(type, FOREIGN, Files.newInputStream(file));
    }

    private static String typeOf(String name) {
        return TYPES.getOrDefault(name.substring(name.lastIndexOf('.') + 1), "application/octet-stream");
    }
}
