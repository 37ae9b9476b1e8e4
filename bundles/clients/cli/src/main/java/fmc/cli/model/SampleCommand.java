package fmc.cli.model;

import fmc.api.InputException;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Draw round trips from a row, through its code, back to a row.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc sample run/model.fmc data.csv --count 10000",
            "  fmc sample run data.csv --gibbs random --set seed=2"
        })
public final class SampleCommand extends TableCommand {
    @Parameters(index = "1..*", paramLabel = "DATA", description = DATA)
    List<String> data = new ArrayList<>();

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "How many draws; 1000 by default.")
    long count = 1000;

    @Option(
            names = "--gibbs",
            paramLabel = "turn|random",
            description = "Run the Gibbs chain instead, with its two steps in turn or in random order.")
    @Nullable
    Order gibbs;

    enum Order {
        TURN,
        RANDOM
    }

    public SampleCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }

    @Override
    List<String> inputs() {
        return data;
    }

    @Override
    void use(Model loaded, List<Path> files, Output to) {
        if (count < 1) {
            throw new InputException("--count", "must be at least 1, not " + count);
        }
        Model.Sampling chain =
                gibbs == Order.TURN ? Model.Sampling.GIBBS_IN_TURN : Model.Sampling.GIBBS_IN_RANDOM_ORDER;
        loaded.sample(files, gibbs == null ? Model.Sampling.ROUND_TRIPS : chain, count, format, to);
    }
}
