package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Regrouping;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.model.ModelCommand;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.Terminal;
import fmc.contracts.server.RunFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Group a model's codes anew, or merge and name its clusters, without training again.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc regroup run --clusters 12 --out twelve",
            "  fmc regroup twelve --merge 3,5 --name '0=B cells' --name 1,7=NK --out named",
            "  fmc regroup named --move 40,41=NKT --out named --force"
        })
final class RegroupCommand extends SessionCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = ModelCommand.MODEL)
    Path model = Path.of("");

    @Option(
            names = "--clusters",
            paramLabel = "N",
            description = "Group the codes anew into so many clusters, or \"auto\".")
    @Nullable
    String clusters;

    @Option(
            names = "--set",
            paramLabel = "PATH=VALUE",
            description = "Change the clusterer, as in clusters=consensus, and group the codes anew.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--merge", paramLabel = "A,B", description = "Merge these clusters, given by number or by name.")
    List<String> merges = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "A=NAME",
            description = "Name a cluster. Clusters with one name are merged, as in 1,7=NK.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--move",
            paramLabel = "CODES=A",
            description = "Move codes to a cluster, or to a new one with this name.")
    List<String> moves = new ArrayList<>();

    @Mixin
    RunDestination destination = new RunDestination();

    RegroupCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        boolean anew = clusters != null || !settings.isEmpty();
        if (anew != Stream.of(merges, names, moves).allMatch(List::isEmpty)) {
            throw new InputException(
                    anew
                            ? "new clusters have new numbers; make them first, look at them, and then use --merge, --name or --move"
                            : "say what to change, with --clusters, --merge, --name or --move");
        }
        Regrouping change = anew ? new Regrouping.Anew(count(), settings) : edit();
        try (RunDestination.FolderUse use = destination.open(session, err())) {
            Job job = session.regroup(model, change);
            new Terminal(out(), err()).run(job, use.folder(RunFolders.stem(model), 1), use.reuse);
            return 0;
        }
    }

    private @Nullable Integer count() {
        if (clusters == null) {
            return null;
        } else if (!clusters.matches("auto|[1-9]\\d{0,8}")) {
            throw new InputException("--clusters", "must be a whole number from 1, or \"auto\", not " + clusters);
        }
        return clusters.equals("auto") ? 0 : Integer.parseInt(clusters);
    }

    private Regrouping edit() {
        Map<Integer, String> targets = new LinkedHashMap<>();
        pairs("--move", moves).forEach((code, cluster) -> {
            if (!code.matches("\\d{1,9}")) {
                throw new InputException("--move", "takes the numbers of codes, as in 40,41=NKT, not " + code);
            }
            targets.put(Integer.valueOf(code), cluster);
        });
        return new Regrouping.Edit(
                targets,
                merges.stream().map(group -> List.of(group.split(",", -1))).toList(),
                pairs("--name", names));
    }

    /** Each of the things that are listed before an equals sign, with what follows it. */
    private static Map<String, String> pairs(String option, List<String> texts) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String text : texts) {
            String[] sides = text.split("=", 2);
            if (sides.length < 2) {
                throw new InputException(option, "needs an equals sign, as in 3=NK, not " + text);
            }
            for (String key : sides[0].split(",", -1)) {
                if (pairs.put(key.strip(), sides[1]) != null) {
                    throw new InputException(option, "has " + key + " twice; keep one");
                }
            }
        }
        return pairs;
    }
}
