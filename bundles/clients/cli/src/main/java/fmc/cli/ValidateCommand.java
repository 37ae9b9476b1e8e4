package fmc.cli;

import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.shared.Failures;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check experiments and their data, without training or writing.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  fmc validate examples/*.json")
final class ValidateCommand extends SessionCommand {
    @Parameters(arity = "1..*", paramLabel = "EXPERIMENT.json", description = "The experiments.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--set", paramLabel = "PATH=VALUE", description = SET)
    List<String> settings = new ArrayList<>();

    ValidateCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        Terminal terminal = new Terminal(out(), err());
        for (Path file : files) {
            int runs = Failures.in(file, files.size() > 1, () -> {
                Job job = session.prepare(Experiment.read(file).with(settings));
                job.check(terminal);
                return job.runs();
            });
            out().println(file + " is valid" + (runs > 1 ? ": " + runs + " runs" : ""));
        }
        return 0;
    }
}
