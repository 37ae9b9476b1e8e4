package fmc.cli.model;

import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import fmc.cli.shared.LabelFiles;
import fmc.cli.shared.SessionCommand;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Measure a model on some data, as JSON.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc evaluate run/model.fmc test.csv",
            "  fmc evaluate run cells.fcs --labels gates.csv",
            "  fmc evaluate run test.csv --set pipeline.kernels.0.flip=0.1"
        })
public final class EvaluateCommand extends ModelCommand {
    @Parameters(index = "1..*", paramLabel = "DATA", description = DATA)
    List<String> data = new ArrayList<>();

    @Mixin
    LabelFiles labels = new LabelFiles();

    public EvaluateCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }

    @Override
    List<String> inputs() {
        return data;
    }

    @Override
    List<String> allSettings() {
        return Stream.concat(labels.settings().stream(), settings.stream()).toList();
    }

    @Override
    void use(Model loaded, List<Path> files, Output to) {
        loaded.evaluate(files, to);
    }
}
