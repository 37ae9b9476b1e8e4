package fmc.contracts.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbered folders for an experiment's runs: {@code NAME-1}, {@code NAME-2} and so on. */
public final class RunFolders {
    private static final int ATTEMPTS = 5;

    private RunFolders() {}

    /** The name of a run's folder without its number, or that of a model's file without its extension. */
    public static String stem(Path run) {
        Path whole = run.toAbsolutePath().normalize();
        Path named = whole.endsWith("model.fmc") ? whole.getParent() : whole;
        return String.valueOf(named == null ? null : named.getFileName()).replaceFirst("(?<=.)(-\\d+|\\.fmc)$", "");
    }

    /** The one with the highest number. */
    public static Optional<Path> latest(Path parent, String name) {
        int number = highest(parent, name);
        return number == 0 ? Optional.empty() : Optional.of(parent.resolve(name + "-" + number));
    }

    /** Creates the folder with the next number. Creating is atomic, so two processes never get the same one. */
    public static Path claim(Path parent, String name) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                return claim(parent, name, highest(parent, name) + 1);
            } catch (NoSuchFileException e) {
                // A run that failed has just removed the empty parent.
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static Path claim(Path parent, String name, int number) throws IOException {
        try {
            return Files.createDirectory(parent.resolve(name + "-" + number));
        } catch (FileAlreadyExistsException e) {
            return claim(parent, name, number + 1);
        }
    }

    private static int highest(Path parent, String name) {
        int highest = 0;
        for (File folder : Objects.requireNonNullElse(parent.toFile().listFiles(), new File[0])) {
            if (folder.getName().matches(Pattern.quote(name) + "-\\d{1,9}")) {
                highest = Math.max(highest, Integer.parseInt(folder.getName().substring(name.length() + 1)));
            }
        }
        return highest;
    }
}
