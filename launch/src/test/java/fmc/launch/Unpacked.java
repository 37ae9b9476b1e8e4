package fmc.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The package, unpacked outside the checkout in a path with spaces, and a folder for its user to work in. */
record Unpacked(Path home, Path work) {
    static final String NAME = "fmc-" + System.getProperty("fmc.version");
    static final Path TAR = Checkout.ROOT.resolve("launch/target/" + NAME + ".tar.gz");
    static final Path ZIP = Checkout.ROOT.resolve("launch/target/" + NAME + ".zip");

    static Unpacked in(Path folder) throws IOException, InterruptedException {
        Path place = Files.createDirectory(folder.resolve("my tools (100%)"));
        Script.in(place).through("tar").run("xzf", TAR).ok();
        return new Unpacked(place.toRealPath().resolve(NAME), Files.createDirectory(folder.resolve("my work")));
    }

    Path script() {
        return home.resolve("bin/fmc");
    }

    Script fmc() {
        return Script.in(work).through(script()).env("FMC_HOME", "");
    }

    /** The files under a folder whose names end in some way. */
    static List<Path> files(Path folder, String end) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(end))
                    .sorted()
                    .toList();
        }
    }
}
