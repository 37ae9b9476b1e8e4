package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code fmc serve} refuses. The served folder has a sibling, whose name it begins, with files of the test's own. */
@Timeout(120)
class ServeGuardsIT {
    private static final String ROWS = "a,b\n1,2\n3,5\n4,9\n";
    private static final String PIPELINE = "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}";

    @TempDir
    static Path top;

    private static Path inside;
    private static Path outside;
    private static Served served;

    @BeforeAll
    static void serve() throws Exception {
        inside = Files.createDirectory(top.resolve("study"));
        outside = Files.createDirectory(top.resolve("study-private"));
        Files.writeString(inside.resolve("own.csv"), ROWS);
        Files.writeString(outside.resolve("private.csv"), ROWS);
        Files.writeString(outside.resolve("private.json"), reading("\"private.csv\""));
        Files.createSymbolicLink(inside.resolve("link.csv"), outside.resolve("private.csv"));
        Files.createSymbolicLink(inside.resolve("broken.csv"), outside.resolve("absent.csv"));
        Files.createSymbolicLink(inside.resolve("door"), outside);
        Files.createSymbolicLink(inside.resolve("alias.csv"), inside.resolve("own.csv"));
        served = new Served(inside, Checkout.scratch());
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    private static String reading(String path) {
        return "{\"data\": {\"path\": " + path + "}, " + PIPELINE + "}";
    }

    private static void assertOutside(Served.Answer answer) {
        assertThat(answer.body()).contains("leads outside");
    }

    @Test
    void listensOnOneLoopbackPort() throws IOException {
        Path process = Path.of("/proc", Long.toString(served.running.process().pid()));
        assumeTrue(Files.exists(process.resolve("net/tcp")), "only Linux lists a process's sockets here");
        List<String> open = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                open.add(
                        descriptor.toFile().exists()
                                ? Files.readSymbolicLink(descriptor).toString()
                                : "");
            }
        }
        List<String> listening = new ArrayList<>();
        for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] cells = line.strip().split("\\s+", -1);
                if (cells[3].equals("0A") && open.contains("socket:[" + cells[9] + "]")) {
                    listening.add(cells[1]);
                }
            }
        }
        assertThat(listening)
                .singleElement()
                .asString()
                .endsWith(String.format(Locale.ROOT, "0100007F:%04X", served.address.getPort()));
    }

    @Test
    void needsTheToken() throws IOException {
        String token = served.address.getPath();
        assertThat(token).matches("/[0-9a-f]{32}/");
        assertThat(served.get("").status()).isEqualTo(200);
        for (String path : List.of(
                "/", "/pulse", "/web/main.js", "/" + "0".repeat(32) + "/pulse", token.substring(0, 32) + "/pulse")) {
            Served.Answer answer = served.send("", "GET " + path + " HTTP/1.0", served.host());
            assertThat(answer.status()).as(path).isEqualTo(403);
            assertThat(answer.head() + answer.body()).doesNotContain(token);
        }
    }

    @Test
    void checksHostAndOrigin() throws IOException {
        int port = served.address.getPort();
        String pulse = served.line("GET", "pulse");
        assertThat(served.send("", pulse, "Host: localhost:" + port).status()).isEqualTo(200);
        assertThat(served.send("", pulse, "Host: other.invalid:" + port).status())
                .isEqualTo(403);
        assertThat(served.send("", pulse).status()).isEqualTo(403);
        for (String origin : List.of("http://other.invalid", "null", "http://127.0.0.1:" + (port - 1))) {
            assertThat(served.send("", pulse, served.host(), "Origin: " + origin)
                            .status())
                    .as(origin)
                    .isEqualTo(403);
        }
        assertThat(served.send("", served.line("POST", "example?name=iris.json"), served.host(), "Content-Length: 0")
                        .status())
                .isEqualTo(403);
        assertThat(served.get("example?name=iris.json").status()).isEqualTo(404);
        assertThat(inside.resolve("example-data")).doesNotExist();
    }

    @Test
    void refusesLongRequestsUnread() throws IOException {
        assertThat(served.send(
                                "",
                                served.line("POST", "validate"),
                                served.host(),
                                served.origin(),
                                "Content-Length: " + ((4 << 20) + 1))
                        .status())
                .isEqualTo(413);
        assertThat(served.send(
                                "",
                                served.line("POST", "upload?name=big.csv"),
                                served.host(),
                                served.origin(),
                                "Content-Length: " + ((1 << 30) + 1))
                        .status())
                .isEqualTo(413);
        String chunked = served.line("POST", "validate").replace("HTTP/1.0", "HTTP/1.1");
        assertThat(served.send(
                                "0\r\n\r\n",
                                chunked,
                                served.host(),
                                served.origin(),
                                "Connection: close",
                                "Transfer-Encoding: chunked")
                        .status())
                .isEqualTo(411);
        assertThat(inside.resolve("data/big.csv")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "run?path=%zz", "run?path=%00", "run?path=own.csv", "news?id=-1"})
    void refusesABadQuery(String route) throws IOException {
        assertThat(served.get(route).status()).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[1]", "{\"name\": \"a\"}", "{"})
    void refusesABodyThatIsNoDraft(String body) throws IOException {
        assertThat(served.post("start", body).status()).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../study-private/private.csv",
                "../study-private/absent.csv",
                "OUTSIDE/private.csv",
                "link.csv",
                "broken.csv",
                "door/private.csv",
                "door/../study-private/private.csv",
                "absent/../link.csv",
                "../*/private.csv",
                "door/*.csv",
                "li*.csv",
                "*/private.csv",
                "**/private.csv"
            })
    void readsNoDataOutside(String path) throws Exception {
        JsonObject status = served.run("outside", reading('"' + path.replace("OUTSIDE", outside.toString()) + '"'));
        assertThat(status.get("phase").getAsString()).isEqualTo("FAILED");
        assertThat(status.getAsJsonObject("fault").get("place").getAsString()).isEqualTo("data.path");
        assertThat(status.toString()).contains("leads outside");
    }

    @ParameterizedTest
    @ValueSource(strings = {"own.csv", "alias.csv", "ow*.csv", "../study/own.csv"})
    void readsDataInside(String path) throws Exception {
        assertThat(served.run("inside", reading('"' + path + '"')).toString()).contains("DONE");
    }

    @Test
    void guardsEveryOtherPlaceThatAnExperimentHasForAPath() throws IOException {
        String own = "{\"data\": \"own.csv\", ";
        for (String json : List.of(
                reading("[\"own.csv\", \"link.csv\"]"),
                own + PIPELINE + ", \"sweep\": {\"data.path\": [\"own.csv\", \"link.csv\"]}}",
                own + PIPELINE + ", \"variants\": {\"v\": {\"data\": \"link.csv\"}}}",
                own + PIPELINE.replace("}}", "}, \"init\": {\"type\": \"given\", \"path\": \"link.csv\"}}") + "}")) {
            assertOutside(served.post("validate", Served.draft("a", "", json)));
        }
        assertOutside(served.post("start", Served.draft("a", "door", reading("\"private.csv\""))));
    }

    @Test
    void aPageCannotChooseACluster() throws Exception {
        try (ServerSocket master = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String engine = "{\"type\": \"spark\", \"master\": \"spark://127.0.0.1:" + master.getLocalPort() + "\"}";
            JsonObject status =
                    served.run("cluster", "{\"data\": \"own.csv\", \"engine\": " + engine + ", " + PIPELINE + "}");
            assertThat(status.toString()).contains("FAILED", "engine.master", "-Dspark.master");
        }
    }

    @Test
    void opensAndListsNothingOutside() throws IOException {
        assertOutside(served.post("data?name=link.csv", ""));
        assertOutside(served.post("experiment?name=door/private.json", ""));
        assertOutside(served.post("experiment?name=" + Served.escape(outside.resolve("private.json")), ""));
        assertThat(served.post("example?name=../web/index.html", "").status()).isEqualTo(400);
        assertThat(served.get("shelf").body()).contains("own.csv", "alias.csv").doesNotContain("private", "link.csv");
    }

    @Test
    void followsNoRunOutside() throws Exception {
        Path foreign = Files.createDirectories(inside.resolve("runs")).resolve("foreign");
        Embedded.fmc("run", outside.resolve("private.json"), "--out", foreign).ok();
        assertOutside(served.post("members?path=runs/foreign&branch=0&code=0&skip=0", ""));

        Files.createSymbolicLink(foreign.resolve("leak.csv"), outside.resolve("private.csv"));
        assertOutside(served.get("runs/foreign/leak.csv"));
        Files.createSymbolicLink(
                foreign.resolve("model.fmc"), Files.move(foreign.resolve("model.fmc"), top.resolve("model.fmc")));
        Files.writeString(foreign.resolve("experiment.json"), reading("\"../../own.csv\""));
        assertOutside(served.post("members?path=runs/foreign&branch=0&code=0&skip=0", ""));
        assertThat(served.get("runs/foreign/report.html").head())
                .contains("sandbox allow-scripts")
                .doesNotContain("allow-same-origin");
    }

    @Test
    void aFencedSessionHoldsAModelToTheFolderToo() throws Exception {
        Path run = inside.resolve(
                served.run("model", reading("\"own.csv\"")).get("folder").getAsString());
        String init = "pipeline.init={\"type\": \"given\", \"path\": \"" + inside.resolve("link.csv") + "\"}";
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open(1, Fence.around(inside))) {
            Model model = session.load(run, List.of());
            Path target = inside.resolve("door/new.csv");
            List<ThrowingCallable> attempts = List.of(
                    () -> session.load(run, List.of(init)),
                    () -> model.evaluate(List.of(inside.resolve("link.csv"))),
                    () -> model.encode(List.of(inside.resolve("own.csv")), Set.of(), new Output.ToFile(target)),
                    () -> model.export(null, null, new Output.ToFile(target)),
                    () -> model.save(target),
                    () -> session.prepare(Experiment.read(run.resolve("experiment.json")))
                            .run(target, Job.Reuse.REFUSE, Listener.SILENT));
            attempts.forEach(attempt -> assertThatThrownBy(attempt).hasMessageContaining("leads outside"));
            assertThat(target).doesNotExist();
        }
    }

    @Test
    void uploadsNeitherEscapeNorReplace() throws Exception {
        for (String name : List.of("../up.csv", "..", ".hidden", "a\\b.csv", "")) {
            assertThat(served.post("upload?name=" + Served.escape(name), ROWS).status())
                    .as(name)
                    .isEqualTo(400);
        }
        assertThat(served.post("upload?name=up.csv", ROWS).json().getAsString()).isEqualTo("data/up.csv");
        assertThat(served.post("upload?name=up.csv", ROWS).json().getAsString()).isEqualTo("data/up.csv");
        assertThat(served.post("upload?name=up.csv", "a\n7\n").json().getAsString())
                .isEqualTo("data/up-2.csv");
        assertThat(inside.resolve("data/up.csv")).hasContent(ROWS);
        assertThat(served.run("../../escape", reading("\"own.csv\""))
                        .get("folder")
                        .getAsString())
                .isEqualTo("runs/escape-1");
    }

    @Test
    void writesThroughNoLink(@TempDir Path other, @TempDir Path target) throws Exception {
        for (String name : List.of("runs", "data", "example-data")) {
            Files.createSymbolicLink(other.resolve(name), target);
        }
        Files.writeString(other.resolve("own.csv"), ROWS);
        try (Served second = new Served(other, Checkout.scratch())) {
            assertThat(second.address.getPath()).isNotEqualTo(served.address.getPath());
            assertThat(second.run("a", reading("\"own.csv\"")).toString()).contains("leads outside");
            assertOutside(second.post("upload?name=up.csv", ROWS));
            assertOutside(second.post("example?name=iris.json", ""));
        }
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void refusesATakenPortAndAMissingFolder() throws Exception {
        Script.in(inside).run("serve", "--port", served.address.getPort()).refused("--port", "in use");
        Script.in(inside).run("serve", "absent").refused("absent", "is not a folder");
    }

    @Test
    void otherCommandsStartNoServer() {
        Embedded.fmc("stages").ok();
        assertThat(Embedded.shared().framework().context().getBundles())
                .extracting(bundle -> bundle.getSymbolicName())
                .noneMatch(name -> name.contains("workbench") || name.contains("http"));
    }
}
