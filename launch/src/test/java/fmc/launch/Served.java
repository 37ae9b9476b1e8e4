package fmc.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real {@code fmc serve} process that the test started, and plain HTTP to it. */
final class Served implements AutoCloseable {
    private static final int POLL_MILLIS = 25;

    final Path folder;
    final URI address;
    final Script.Running running;

    record Answer(int status, String head, String body) {
        JsonElement json() {
            assertThat(status).as(body).isEqualTo(200);
            return JsonParser.parseString(body);
        }
    }

    Served(Path folder, Path plugins) throws IOException, InterruptedException {
        this(folder, Script.in(folder).env("FMC_PLUGINS", plugins));
    }

    Served(Path folder, Script script) throws IOException, InterruptedException {
        this.folder = folder;
        running = script.start("serve");
        while (!Files.readString(running.out()).endsWith("\n")) {
            assertThat(running.process().isAlive())
                    .as(Files.readString(running.err()))
                    .isTrue();
            Thread.sleep(POLL_MILLIS);
        }
        address = URI.create(Files.readString(running.out()).strip());
    }

    static String escape(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8);
    }

    String host() {
        return "Host: " + address.getAuthority();
    }

    String origin() {
        return "Origin: http://" + address.getAuthority();
    }

    /** Sends exactly these lines, as a client library would not. */
    Answer send(String body, String... head) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), address.getPort())) {
            socket.getOutputStream().write((String.join("\r\n", head) + "\r\n\r\n" + body).getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].split(" ", 3)[1]), parts[0], parts[1]);
        }
    }

    /** HTTP/1.0, so that the answer comes in one piece. */
    String line(String method, String route) {
        return method + " " + address.getPath() + route + " HTTP/1.0";
    }

    Answer get(String route) throws IOException {
        return send("", line("GET", route), host());
    }

    Answer post(String route, String body) throws IOException {
        return send(body, line("POST", route), host(), origin(), "Content-Length: " + body.getBytes(UTF_8).length);
    }

    static String draft(String name, String base, String json) {
        return new Gson().toJson(Map.of("name", name, "base", base, "json", json));
    }

    /** Runs an experiment, and gives its last status. */
    JsonObject run(String name, String json) throws IOException, InterruptedException {
        JsonObject status = post("start", draft(name, "", json)).json().getAsJsonObject();
        while (List.of("WAITING", "RUNNING").contains(status.get("phase").getAsString())) {
            Thread.sleep(POLL_MILLIS);
            status = get("news?run=0&seen=999999999&id=" + status.get("id"))
                    .json()
                    .getAsJsonObject()
                    .getAsJsonObject("status");
        }
        return status;
    }

    @Override
    public void close() {
        running.close();
    }
}
