package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.cli.server.RunFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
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
        Path folder = RunFolders.latest(RUNS, name).filter(latest -> resume).orElseGet(() -> claim(name));
        try {
            return work.applyAsInt(folder);
        } finally {
            if (folder.toFile().delete() && !hadRuns) {
                RUNS.toFile().delete();
            }
        }
    }

    private static Path claim(String name) {
        try {
            return RunFolders.claim(RUNS, name);
        } catch (IOException e) {
            throw new InputException(RUNS.toAbsolutePath().toString(), "cannot be written; choose a folder with --out");
        }
    }
}
