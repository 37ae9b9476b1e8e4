package fmc.cli.model;

import fmc.api.run.Workbench;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand whose result is a table, which a writer puts in a file. */
abstract class TableCommand extends ModelCommand {
    @Option(
            names = "--format",
            paramLabel = "TYPE",
            description =
                    "A writer, such as csv, npy, parquet or fcs; by default, the one for the file's extension, or csv.")
    @Nullable
    String format;

    TableCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }
}
