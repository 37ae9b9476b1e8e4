package fmc.cli;

import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.shared.Failures;
import fmc.cli.shared.SessionCommand;
import picocli.CommandLine.Command;

@Command(
        description = "Print the JSON Schema of an experiment, for an editor to check and complete.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  fmc schema > fmc.schema.json")
final class SchemaCommand extends SessionCommand {
    SchemaCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    protected int run(Session session) {
        Failures.warn(session.brokenStages(), err());
        out().append(session.schema()).flush();
        return 0;
    }
}
