package fmc.cli.model;

import fmc.api.InputException;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.StandardOutput;
import fmc.cli.shared.Terminal;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Draw a saved model as one page of charts, over some data if given.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {"  fmc report run/model.fmc", "  fmc report run test.csv --out test.html"})
public final class ReportCommand extends SessionCommand {
    private static final Path DEFAULT = Path.of("report.html");

    @Parameters(index = "0", paramLabel = "MODEL", description = ModelCommand.MODEL)
    Path model = Path.of("");

    @Parameters(index = "1..*", paramLabel = "DATA", description = ModelCommand.DATA)
    List<String> data = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write; by default, a new report.html here.")
    @Nullable
    Path out;

    @Option(names = "--set", paramLabel = "PATH=VALUE", description = ModelCommand.CHANGES)
    List<String> settings = new ArrayList<>();

    public ReportCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        Model loaded = session.load(model, settings);
        loaded.notes().forEach(new Terminal(out(), err())::note);
        // A run's own report has its training curves, which a model cannot give back.
        if (out == null && Files.exists(DEFAULT, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException(DEFAULT.toString(), "is already here; say where to write with --out");
        }
        Path page = out == null ? DEFAULT : out;
        StandardOutput.whileRead(() -> loaded.report(session.files(data), new Output.ToFile(page)));
        out().println(page);
        return 0;
    }
}
