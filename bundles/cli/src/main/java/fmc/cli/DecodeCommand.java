package fmc.cli;

import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Turn codes back into rows, in the data's units.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  fmc decode run/model.fmc codes.csv --out rows.csv")
final class DecodeCommand extends ModelCommand {
    @Parameters(
            index = "1",
            paramLabel = "CODES",
            description = "Indices of reference vectors: the column \"received\", or else \"code\".")
    Path codes = Path.of("");

    DecodeCommand(Workbench workbench) {
        super(workbench);
    }

    @Override
    void use(Model loaded, Output to) {
        loaded.decode(codes, to);
    }
}
