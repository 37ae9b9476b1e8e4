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
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run experiments, and test their claims. Several get a subfolder each.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc run examples/iris.json",
            "  fmc run map.json --out wide --set pipeline.kernels.0.sigma=2",
            "  fmc run long.json --out long --resume"
        })
final class RunCommand extends SessionCommand {
    @Parameters(arity = "1..*", paramLabel = "EXPERIMENT.json", description = "The experiments.")
    List<Path> files = new ArrayList<>();

    @Mixin
    RunDestination destination = new RunDestination();

    @Option(names = "--set", paramLabel = "PATH=VALUE", description = SET)
    List<String> settings = new ArrayList<>();

    @Option(names = "--watch", description = "Run again whenever an experiment or a plug-in changes.")
    boolean watch;

    RunCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        try (RunDestination.FolderUse use = destination.open(session, err())) {
            return run(session, use);
        }
    }

    private int run(Session session, RunDestination.FolderUse use) {
        boolean several = files.size() > 1;
        Job.Reuse reuse = use.reuse;
        List<String> names = new ArrayList<>();
        List<Job> jobs = new ArrayList<>();
        for (Path file : files) {
            Experiment experiment = Experiment.read(file).with(settings);
            names.add(unused(experiment.name(), names));
            jobs.add(Failures.in(file, several, () -> session.prepare(experiment)));
        }
        Path top = use.folder(
                several ? "experiments" : names.get(0),
                jobs.stream().mapToInt(Job::runs).sum());
        List<Path> folders = several ? names.stream().map(top::resolve).toList() : List.of(top);
        for (int j = 0; j < jobs.size(); j++) {
            jobs.get(j).checkFolder(folders.get(j), reuse);
        }
        if (watch) {
            destination.replaceFromNowOn();
        }
        Terminal terminal = new Terminal(out(), err(), use::saved);
        int status = 0;
        for (int j = 0; j < jobs.size(); j++) {
            int at = j;
            status |= namingFailedStage(session, () -> {
                Failures.in(files.get(at), several, () -> terminal.run(jobs.get(at), folders.get(at), reuse));
                return 0;
            });
        }
        int claims = terminal.conclude();
        return status == 0 ? claims : status;
    }

    private static String unused(String name, List<String> taken) {
        String candidate = name;
        for (int n = 2; taken.stream().anyMatch(candidate::equalsIgnoreCase); n++) {
            candidate = name + "-" + n;
        }
        return candidate;
    }
}
