package fmc.cli;

import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.reference.ReferencePage;
import fmc.cli.shared.Failures;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.TerminalText;
import picocli.CommandLine.Command;

@Command(
        description = "Print every key of an experiment and every installed stage, as Markdown.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  fmc reference > reference.md")
final class ReferenceCommand extends SessionCommand {
    ReferenceCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        Failures.warn(session.brokenStages(), err());
        out().append(TerminalText.printable(ReferencePage.of(session.schema(), session.stages())))
                .flush();
        return 0;
    }
}
