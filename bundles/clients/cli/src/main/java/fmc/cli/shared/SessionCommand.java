package fmc.cli.shared;

import fmc.api.InputException;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A subcommand that works in a session of the workbench. */
public abstract class SessionCommand implements Callable<Integer> {
    public static final String EXAMPLES = "%nExamples:%n";
    public static final String SET =
            "Change a setting, such as pipeline.kernels.0.sigma=2. A value that is not JSON is a string.";

    private final Workbench workbench;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "How many cores to use; all by default. It never changes a result.")
    int threads = Runtime.getRuntime().availableProcessors();

    protected SessionCommand(Workbench workbench) {
        this.workbench = workbench;
    }

    /** Does the work, and gives the exit status. */
    protected abstract int run(Session session);

    @Override
    public Integer call() {
        try (Session session = workbench.open(threads)) {
            return namingFailedStage(session, () -> run(session));
        }
    }

    /** Gives some work's exit status. If a stage makes it fail, the stage is named. */
    protected int namingFailedStage(Session session, IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            // The other failures of a sweep come with its first.
            List<String> messages = Stream.concat(Stream.of(e), Stream.of(e.getSuppressed()))
                    .flatMap(failure -> session.blame(failure).stream())
                    .distinct()
                    .toList();
            if (messages.isEmpty()) {
                throw e;
            }
            messages.forEach(message -> err().println("fmc: " + TerminalText.printable(message)));
            return Failures.OTHER;
        }
    }

    protected PrintWriter out() {
        return Objects.requireNonNull(spec).commandLine().getOut();
    }

    protected PrintWriter err() {
        return Objects.requireNonNull(spec).commandLine().getErr();
    }
}
