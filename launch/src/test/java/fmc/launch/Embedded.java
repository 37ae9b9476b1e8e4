package fmc.launch;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs command lines in a real Felix inside the tests' JVM, one at a time. Paths must be absolute. */
final class Embedded implements AutoCloseable {
    private static Embedded shared;

    private final Fmc fmc;

    /** A framework of its own, for a test that changes bundles, with this as the user's plug-in folder. */
    Embedded(Path plugins) {
        fmc = Fmc.start(Checkout.HOME, Map.of("fmc.plugins", plugins.toString()));
    }

    /** Runs a command line in the framework that all tests share. */
    static Outcome fmc(Object... arguments) {
        return shared().run(arguments);
    }

    static synchronized Embedded shared() {
        if (shared == null) {
            shared = new Embedded(Checkout.scratch());
        }
        return shared;
    }

    Fmc framework() {
        return fmc;
    }

    Outcome run(Object... arguments) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        try {
            int status = fmc.run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
            return new Outcome(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    @Override
    public void close() {
        fmc.close();
    }
}
