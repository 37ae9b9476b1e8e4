package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a run goes. */
final class Destination {
    private static final Path RUNS = Path.of("runs");

    @Option(names = "--out", paramLabel = "DIR", description = "The run's folder; by default, a new one under runs/.")
    @Nullable
    Path out;

    @Option(names = "--force", description = "Use a folder that is not empty, replacing only a run's own files.")
    boolean force;

    @Option(
            names = "--resume",
            description = "Go on with a run that was stopped: the one in --out, or the latest under runs/.")
    boolean resume;

    /** For a folder that has been found fit to use, and that the same command will use again. */
    void replaceFromNowOn() {
        force = true;
        resume = false;
    }

    Job.Reuse reuse() {
        if (force && resume) {
            throw new InputException("--force starts again and --resume goes on; give one of them");
        }
        return resume ? Job.Reuse.RESUME : force ? Job.Reuse.REPLACE : Job.Reuse.REFUSE;
    }

    /** Does some work in the folder that was asked for, or in {@code runs/NAME-N}, which is removed again if it stays empty. */
    int use(String name, ToIntFunction<Path> work) {
        if (out != null) {
            return work.applyAsInt(out);
        }
        boolean hadRuns = Files.exists(RUNS);
        int latest = latest(name);
        Path folder = resume && latest > 0 ? RUNS.resolve(name + "-" + latest) : claim(name, latest + 1);
        try {
            return work.applyAsInt(folder);
        } finally {
            if (folder.toFile().delete() && !hadRuns) {
                RUNS.toFile().delete();
            }
        }
    }

    private static int latest(String name) {
        int latest = 0;
        for (File folder : Objects.requireNonNullElse(RUNS.toFile().listFiles(), new File[0])) {
            if (folder.getName().matches(Pattern.quote(name) + "-\\d{1,9}")) {
                latest = Math.max(latest, Integer.parseInt(folder.getName().substring(name.length() + 1)));
            }
        }
        return latest;
    }

    /** Making the folder settles a race with another process. */
    private static Path claim(String name, int number) {
        try {
            if (!Files.isDirectory(RUNS)) {
                Files.createDirectories(RUNS);
            }
            return Files.createDirectory(RUNS.resolve(name + "-" + number));
        } catch (IOException e) {
            if (e instanceof FileAlreadyExistsException && Files.isDirectory(RUNS)) {
                return claim(name, number + 1);
            }
            throw new InputException(RUNS.toAbsolutePath().toString(), "cannot be written; choose a folder with --out");
        }
    }
}
