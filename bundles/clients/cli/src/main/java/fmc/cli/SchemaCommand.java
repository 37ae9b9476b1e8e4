package fmc.cli;

import fmc.api.run.Session;
import fmc.api.run.Workbench;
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
    int run(Session session) {
        Failures.warn(session.brokenStages(), err());
        out().append(session.schema()).flush();
        return 0;
    }
}
