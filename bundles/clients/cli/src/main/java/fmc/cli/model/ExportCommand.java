package fmc.cli.model;

import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Write a codebook for another program: CSV, .npy, NetCDF .nc, SOM_PAK .cod or ESOM .wts.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {"  fmc export run/model.fmc --out map.cod", "  fmc export run --branch left --out left.npy"})
public final class ExportCommand extends ModelCommand {
    @Option(
            names = "--format",
            paramLabel = "TYPE",
            description = "An exporter; by default, the one for the file's extension, or csv.")
    @Nullable
    String format;

    @Option(
            names = "--branch",
            paramLabel = "NAME",
            description = "Whose codebook, if there are several. Left out, a .npy file takes them all.")
    @Nullable
    String branch;

    public ExportCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }

    @Override
    void use(Model loaded, List<Path> files, Output to) {
        loaded.export(format, branch, to);
    }
}
