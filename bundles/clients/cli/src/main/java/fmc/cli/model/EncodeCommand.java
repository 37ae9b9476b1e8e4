package fmc.cli.model;

import fmc.api.InputException;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Workbench;
import fmc.cli.shared.SessionCommand;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Give each row its code, position, distance, cluster and predicted class.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc encode run/model.fmc new.csv --out codes.csv",
            "  fmc encode run survey.csv --impute",
            "  fmc encode run new.csv --top 3 --out codes.parquet",
            "  fmc encode run 'day2/*.fcs' --format fcs --out clustered",
            "  fmc encode run 'day2/*.fcs' --summary --medians --out statistics.csv"
        })
public final class EncodeCommand extends TableCommand {
    @Parameters(index = "1..*", paramLabel = "DATA", description = DATA)
    List<String> data = new ArrayList<>();

    @Option(names = "--impute", description = "Add each row's values, with its gaps filled in.")
    boolean impute;

    @Option(names = "--transmit", description = "Add a received code, drawn through the kernels.")
    boolean transmit;

    @Option(names = "--top", paramLabel = "N", description = "Add the N cheapest codes, with their costs.")
    @Nullable
    Integer top;

    @Option(names = "--summary", description = "Instead, count the rows per file and cluster.")
    boolean summary;

    @Option(
            names = "--medians",
            description = "Instead, give each cluster's medians; with --summary, by file and of every marker.")
    boolean medians;

    @Option(names = "--members", description = "Instead, give each code's frequency and members.")
    boolean members;

    @Option(
            names = "--in-time",
            paramLabel = "TABLE",
            description = "Instead, give a table of the rows in time: months, seasons, years, spells or transitions.")
    @Nullable
    InTime inTime;

    /** The tables in time, named as in {@link Model.Grouping}. */
    enum InTime {
        MONTHS,
        SEASONS,
        YEARS,
        SPELLS,
        TRANSITIONS
    }

    public EncodeCommand(Workbench workbench, OutputStream standardOutput) {
        super(workbench, standardOutput);
    }

    @Override
    List<String> inputs() {
        return data;
    }

    @Override
    void use(Model loaded, List<Path> files, Output to) {
        if (top != null && top < 1) {
            throw new InputException("--top", "must be at least 1, not " + top);
        } else if (Stream.of(summary || medians, members, inTime != null, impute || transmit || top != null)
                        .filter(asked -> asked)
                        .count()
                > 1) {
            throw new InputException(
                    "--summary and --medians, or else --members or --in-time, make a table of their own; give them without --impute, --transmit or --top");
        } else if (inTime != null) {
            loaded.summarise(files, Model.Grouping.valueOf(inTime.name()), format, to);
            return;
        } else if (summary || medians || members) {
            loaded.summarise(files, grouping(), format, to);
            return;
        }
        Set<Model.Extra> extras = EnumSet.noneOf(Model.Extra.class);
        if (impute) {
            extras.add(Model.Extra.IMPUTED);
        }
        if (transmit) {
            extras.add(Model.Extra.RECEIVED);
        }
        loaded.encode(files, extras, top == null ? 0 : top, format, to);
    }

    private Model.Grouping grouping() {
        if (summary) {
            return medians ? Model.Grouping.STATISTICS : Model.Grouping.COUNTS;
        }
        return medians ? Model.Grouping.MEDIANS : Model.Grouping.MEMBERS;
    }
}
