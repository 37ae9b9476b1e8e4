package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Reservation;
import fmc.api.run.Session;
import fmc.cli.shared.TerminalText;
import fmc.contracts.server.RunFolders;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a run goes. */
final class RunDestination {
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

    /** Lets the later runs of {@code --watch} replace the first one, whose folder has passed the checks. */
    void replaceFromNowOn() {
        force = true;
        resume = false;
    }

    private Job.Reuse reuse() {
        if (force && resume) {
            throw new InputException("--force starts again and --resume goes on; give one of them");
        }
        return resume ? Job.Reuse.RESUME : force ? Job.Reuse.REPLACE : Job.Reuse.REFUSE;
    }

    /** Starts a command's use of its folder. One that was asked for is reserved at once, before any data is read. */
    FolderUse open(Session session, PrintWriter err) {
        FolderUse use = new FolderUse(session, err, reuse());
        if (out != null) {
            use.reserve(out);
        }
        Runtime.getRuntime().addShutdownHook(use.onStop);
        return use;
    }

    /** One command's use of its folder. If the process is stopped meanwhile, this says what the folder holds. */
    final class FolderUse implements AutoCloseable {
        final Job.Reuse reuse;
        private final Session session;
        private final PrintWriter err;
        private final Thread onStop = new Thread(this::stopped, "fmc-stop");

        /** The folders that were created for this command, which are removed if they stay empty. */
        private final List<Path> made = new ArrayList<>();

        private @Nullable Reservation reservation;
        private Path folder = RUNS;
        private boolean mixesOldAndNew;
        private boolean saved;

        private FolderUse(Session session, PrintWriter err, Job.Reuse reuse) {
            this.session = session;
            this.err = err;
            this.reuse = reuse;
        }

        private void reserve(Path chosen) {
            reservation = session.reserve(chosen);
            folder = chosen;
        }

        /** The folder that was asked for, or else {@code runs/NAME-N}, for so many runs. */
        synchronized Path folder(String name, int runs) {
            if (out == null) {
                reserve(RunFolders.latest(RUNS, name)
                        .filter(latest -> reuse == Job.Reuse.RESUME)
                        .orElseGet(() -> fresh(name)));
            }
            String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
            mixesOldAndNew = reuse == Job.Reuse.REPLACE
                    && runs > 1
                    && Stream.of(names).anyMatch(entry -> !entry.startsWith("."));
            return folder;
        }

        private Path fresh(String name) {
            if (!Files.exists(RUNS)) {
                made.add(RUNS);
            }
            made.add(0, claim(name));
            return made.get(0);
        }

        /** The folder now holds something that {@code --resume} would go on from. */
        synchronized void saved() {
            saved = true;
        }

        private synchronized void stopped() {
            release();
            err.println();
            err.println("fmc: " + TerminalText.printable(describeStop()));
        }

        private String describeStop() {
            if (!saved) {
                return "stopped before anything " + (reuse == Job.Reuse.RESUME ? "more " : "") + "was saved";
            } else if (mixesOldAndNew) {
                return "stopped; " + folder
                        + " holds some new runs among its earlier files. Repeat the command to start again";
            }
            return "stopped; the run is in " + folder + ". To go on, repeat the command"
                    + " with --resume"
                    + (reuse == Job.Reuse.REPLACE ? " in place of --force" : "")
                    + (out == null ? " and --out " + folder : "");
        }

        private synchronized void release() {
            if (reservation != null) {
                reservation.close();
            }
            made.forEach(empty -> empty.toFile().delete());
        }

        @Override
        public void close() {
            release();
            try {
                Runtime.getRuntime().removeShutdownHook(onStop);
            } catch (IllegalStateException e) {
                // The JVM is stopping, so the hook is already at work.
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
