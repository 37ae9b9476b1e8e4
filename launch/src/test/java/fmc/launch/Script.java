package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the real start script as a process, on the tests' JDK and with an empty plug-in folder. */
final class Script {
    private final ProcessBuilder builder = new ProcessBuilder();
    private List<Object> command = List.of(Checkout.ROOT.resolve("launch/fmc"));

    private Script(Path folder) {
        builder.directory(folder.toFile());
        env("JAVA_HOME", System.getProperty("java.home"));
        env("JAVA_OPTS", "");
        env("FMC_HOME", Checkout.HOME);
        env("FMC_PLUGINS", Checkout.scratch());
    }

    /** With this working folder. */
    static Script in(Path folder) {
        return new Script(folder);
    }

    Script env(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    /** Calls a link to the script, a copy of it, or another program with its first arguments, instead. */
    Script through(Object... other) {
        command = List.of(other);
        return this;
    }

    Outcome run(Object... arguments) throws IOException, InterruptedException {
        try (Running running = start(arguments)) {
            return running.finish();
        }
    }

    Running start(Object... arguments) throws IOException {
        Path streams = Checkout.scratch();
        builder.command(Stream.concat(command.stream(), Stream.of(arguments))
                .map(String::valueOf)
                .toList());
        builder.redirectOutput(streams.resolve("out").toFile());
        builder.redirectError(streams.resolve("err").toFile());
        return new Running(builder.start(), streams.resolve("out"), streams.resolve("err"));
    }

    /** A process and the files that take its streams. Closing it kills it. */
    record Running(Process process, Path out, Path err) implements AutoCloseable {
        Outcome finish() throws IOException, InterruptedException {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("the process ends")
                    .isTrue();
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }
}
