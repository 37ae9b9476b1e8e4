package fmc.cli.model;

import fmc.api.InputException;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Turn codes back into rows, in the data's units.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  fmc decode run/model.fmc codes.csv --out rows.csv")
public final class DecodeCommand extends TableCommand {
    @Parameters(
            index = "1",
            paramLabel = "CODES",
            description =
                    "Indices of reference vectors: the column \"received\", or else \"code\", or an array of codes; - is standard input.")
    String codes = "";

    public DecodeCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }

    @Override
    List<String> inputs() {
        return List.of(codes);
    }

    @Override
    void use(Model loaded, List<Path> files, Output to) {
        if (files.size() > 1) {
            throw new InputException(codes, "matches several files; give one");
        }
        loaded.decode(files.get(0), format, to);
    }
}
