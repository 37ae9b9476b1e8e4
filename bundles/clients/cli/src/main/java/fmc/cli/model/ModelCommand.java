package fmc.cli.model;

import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.StandardOutput;
import fmc.cli.shared.Terminal;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A subcommand that uses a saved model, and writes one result. */
public abstract class ModelCommand extends SessionCommand {
    public static final String MODEL = "A model.fmc, or a run's folder.";
    static final String CHANGES =
            "Change the channel, the seed, the engine or how data is read, such as pipeline.kernels.0.flip=0.1.";
    public static final String DATA =
            "Files, patterns, Parquet folders or pipes, read as one data set; - is standard input.";

    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL)
    Path model = Path.of("");

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write; standard output by default.")
    @Nullable
    Path out;

    @Option(names = "--set", paramLabel = "PATH=VALUE", description = CHANGES)
    List<String> settings = new ArrayList<>();

    private final OutputStream standardOutput;

    ModelCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench);
        this.standardOutput = standardOutput;
    }

    /** The files that it reads, as they were typed. */
    List<String> inputs() {
        return List.of();
    }

    /** The settings, after any options that are short for some. */
    List<String> allSettings() {
        return settings;
    }

    abstract void use(Model loaded, List<Path> files, Output to);

    @Override
    protected int run(Session session) {
        Terminal terminal = new Terminal(out(), err());
        Model loaded = session.load(model, allSettings()).noting(terminal::note);
        loaded.notes().forEach(terminal::note);
        Output to = out == null ? new Output.ToStream(new StandardOutput(standardOutput)) : new Output.ToFile(out);
        StandardOutput.whileRead(() -> use(loaded, session.files(inputs()), to));
        return 0;
    }
}
