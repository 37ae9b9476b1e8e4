package fmc.cli;

import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Session;
import fmc.api.run.Wishes;
import fmc.api.run.Workbench;
import fmc.cli.model.ModelCommand;
import fmc.cli.shared.LabelFiles;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a good experiment for some data, say what was chosen, and run it.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc train data.csv",
            "  fmc train digits.csv --label digit --map 14x14 --holdout 0.2",
            "  fmc train 'day1/*.fcs' --columns CD3,CD4,CD8 --clusters 10",
            "  fmc train 'slp.*.nc' --latitude 30,70 --longitude -30,40 --anomaly --map 3x4",
            "  fmc train vectors.npy --codes 256 --scale none",
            "  fmc train vectors.npy --product 8x256 --rotate"
        })
final class TrainCommand extends SessionCommand {
    private static final String CLUSTERER = "clusters={\"type\": \"populations\"}";

    @Parameters(arity = "1..*", paramLabel = "DATA", description = ModelCommand.DATA)
    List<String> data = new ArrayList<>();

    @Mixin
    CodebookOptions codebooks = new CodebookOptions();

    @Option(names = "--label", paramLabel = "C", description = "The column of classes, by name or by index from 0.")
    @Nullable
    String label;

    @Mixin
    LabelFiles labels = new LabelFiles();

    @Option(names = "--id", paramLabel = "C", description = "The column that names each row.")
    @Nullable
    String id;

    @Option(
            names = "--columns",
            paramLabel = "C",
            split = ",",
            description =
                    "The only columns to train on: names, indices, ranges (2-5, q1:q10), patterns (CD*) or a list's name. Text is one-hot encoded.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--ignore",
            paramLabel = "C",
            split = ",",
            description = "Columns to leave out, given as for --columns.")
    List<String> ignore = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "HOW", description = "standard (each column its own), shared or none.")
    Wishes.@Nullable Scale scale;

    @Option(names = "--clusters", paramLabel = "N", description = "Group the codes into so many clusters, or \"auto\".")
    @Nullable
    String clusters;

    @Option(
            names = "--holdout",
            paramLabel = "SHARE",
            description = "Keep this share of the rows out, and score them apart.")
    @Nullable
    Double holdout;

    @Option(names = "--balance", description = "Let each file count equally, by weights on its rows.")
    boolean balance;

    @Mixin
    SeriesOptions series = new SeriesOptions();

    @Mixin
    RunDestination destination = new RunDestination();

    @Option(names = "--set", paramLabel = "PATH=VALUE", description = SET)
    List<String> settings = new ArrayList<>();

    TrainCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        codebooks.check();
        try (RunDestination.FolderUse use = destination.open(session, err())) {
            Terminal terminal = new Terminal(out(), err(), use::saved);
            Experiment experiment = session.advise(
                    new Wishes(session.files(data), codebooks.shape(), codebooks.size(), scale, allSettings()),
                    terminal);
            Job job = session.prepare(experiment);
            Path folder = use.folder(experiment.name(), job.runs());
            terminal.run(job, folder, use.reuse);
            terminal.note(
                    "to change any choice, edit " + folder.resolve("experiment.json") + " and give it to \"fmc run\"");
            return terminal.conclude();
        }
    }

    /** The options that are short for settings, and then the settings themselves. */
    private List<String> allSettings() {
        List<String> all = new ArrayList<>(labels.settings());
        Stream.ofNullable(label).forEach(name -> all.add("data.label=" + column(name)));
        Stream.ofNullable(id).forEach(name -> all.add("data.id=" + column(name)));
        if (!columns.isEmpty()) {
            all.add("data.columns=" + columns.stream().map(TrainCommand::column).toList());
        }
        all.add("data.ignore=" + ignore.stream().map(TrainCommand::column).toList());
        Stream.ofNullable(clusters)
                .forEach(count -> all.addAll(
                        count.equals("auto") ? List.of(CLUSTERER) : List.of(CLUSTERER, "clusters.count=" + count)));
        Stream.ofNullable(holdout).forEach(share -> all.add("holdout=" + share));
        if (balance) {
            all.add("data.balance=true");
        }
        all.addAll(series.settings(settings));
        all.addAll(codebooks.settings());
        all.addAll(settings);
        return all;
    }

    /** As JSON: a whole number is an index, and anything else a name. */
    static String column(String text) {
        String name = text.strip();
        return name.matches("0|[1-9]\\d{0,8}") ? name : LabelFiles.quoted(name);
    }
}
