package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A plug-in's author, with a folder outside the checkout and an fmc of their own. */
final class Author implements AutoCloseable {
    final Path folder;
    final Path plugins;
    private final Embedded fmc;
    private int runs;

    Author(Path folder) {
        this.folder = folder;
        this.plugins = folder.resolve("installed");
        this.fmc = new Embedded(plugins);
    }

    Outcome fmc(Object... arguments) {
        return fmc.run(arguments);
    }

    Fmc framework() {
        return fmc.framework();
    }

    Project create(String kind, String type) {
        return create(kind, type, type);
    }

    Project create(String kind, String type, String name) {
        fmc("plugin", "new", kind, type, "--dir", folder.resolve(name)).ok();
        return new Project(folder.resolve(name));
    }

    /** A metric plug-in whose one value is this Java expression, so that a run shows whose code it used. */
    Project marker(String name, String expression) throws IOException {
        return create("metric", "marker", name).edit("farAndAll[0] / farAndAll[1]", expression);
    }

    /** The metrics of a run. */
    JsonObject run(Path experiment, Object... options) throws IOException {
        Path out = folder.resolve("run" + runs++);
        fmc(Stream.concat(Stream.of("run", experiment, "--out", out), Stream.of(options))
                        .toArray())
                .ok();
        return metrics(out);
    }

    static JsonObject metrics(Path run) throws IOException {
        return Checkout.json(run.resolve("result.json")).getAsJsonObject("metrics");
    }

    @Override
    public void close() {
        fmc.close();
    }

    /** One plug-in's source. */
    final class Project {
        final Path root;
        final Path experiment;
        final Path jar;

        Project(Path root) {
            this.root = root;
            this.experiment = root.resolve("experiment.json");
            this.jar = folder.resolve(root.getFileName() + ".jar");
        }

        Project edit(String from, String to) throws IOException {
            try (Stream<Path> files = Files.walk(root.resolve("src"))) {
                Path source = files.filter(Files::isRegularFile).findFirst().orElseThrow();
                assertThat(source).content().contains(from);
                Files.writeString(source, Files.readString(source).replace(from, to));
            }
            return this;
        }

        /** Adds a line to bnd.bnd; it overrides earlier ones. */
        Project header(String line) throws IOException {
            Path bnd = root.resolve("bnd.bnd");
            Files.writeString(bnd, Files.readString(bnd) + line + "\n");
            return this;
        }

        Project build() {
            fmc("plugin", "build", root, "--out", jar).ok();
            return this;
        }

        Project install() {
            fmc("plugin", "install", build().jar).ok();
            return this;
        }

        /** Builds straight into the user's folder, past the trial that "install" makes. */
        Project drop() {
            fmc("plugin", "build", root, "--out", plugins.resolve(jar.getFileName()))
                    .ok();
            return this;
        }
    }
}
