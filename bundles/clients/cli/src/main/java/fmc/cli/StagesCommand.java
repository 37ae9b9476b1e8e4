package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Session;
import fmc.api.run.StageInfo;
import fmc.api.run.Workbench;
import fmc.cli.shared.Failures;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.TerminalText;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List the installed stages and their parameters.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {"  fmc stages kernel", "  fmc stages --json"})
final class StagesCommand extends SessionCommand {
    @Parameters(arity = "0..1", paramLabel = "KIND|TYPE", description = "Only the stages of this kind or type.")
    @Nullable
    String only;

    @Option(names = "--json", description = "Print them all, as a JSON array.")
    boolean json;

    StagesCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        Failures.warn(session.brokenStages(), err());
        if (json && only != null) {
            throw new InputException("--json lists every stage; leave out \"" + only + "\"");
        } else if (json) {
            out().append(session.stagesAsJson()).flush();
            return 0;
        }
        List<StageInfo> stages = session.stages().stream()
                .filter(stage -> only == null || only.equals(stage.kind().word()) || only.equals(stage.type()))
                .toList();
        if (stages.isEmpty()) {
            throw new InputException("no stage has the kind or type \"" + only + "\"; \"fmc stages\" lists them all");
        }
        stages.forEach(stage -> out().println(TerminalText.printable(describe(stage))));
        return 0;
    }

    private static String describe(StageInfo stage) {
        StringBuilder text = new StringBuilder(
                stage.kind().word() + " " + stage.type() + "  (" + stage.bundle() + " " + stage.version());
        text.append(stage.extensions().isEmpty() ? "" : "; ." + String.join(" .", stage.extensions()))
                .append(")\n  ")
                .append(stage.description())
                .append('\n');
        for (StageInfo.Parameter parameter : stage.parameters()) {
            String otherwise = switch (parameter.otherwise()) {
                case "" -> "required";
                case "null" -> "optional";
                default -> "default " + parameter.otherwise();
            };
            text.append("    " + TerminalText.padded(parameter.name(), 14) + " " + parameter.description() + " ["
                    + parameter.type() + "; " + otherwise + "]\n");
        }
        return text.toString();
    }
}
