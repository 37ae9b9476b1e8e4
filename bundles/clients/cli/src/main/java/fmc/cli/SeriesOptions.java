package fmc.cli;

import fmc.api.InputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code train} for fields and for rows in time. Each is short for a setting. */
final class SeriesOptions {
    @Option(names = "--variable", paramLabel = "NAME", split = ",", description = "NetCDF: the variables to read.")
    List<String> variables = new ArrayList<>();

    @Option(names = "--latitude", paramLabel = "SOUTH,NORTH", description = "NetCDF: the region's limits, as in 30,70.")
    @Nullable
    String latitude;

    @Option(names = "--longitude", paramLabel = "WEST,EAST", description = "NetCDF: the region's limits, as in -30,40.")
    @Nullable
    String longitude;

    @Option(names = "--level", paramLabel = "LEVELS", description = "NetCDF: the levels to read, as in 500.")
    @Nullable
    String level;

    @Option(names = "--months", paramLabel = "MONTHS", description = "NetCDF: the months to read, as in 12,1,2.")
    @Nullable
    String months;

    @Option(names = "--anomaly", description = "Remove the seasonal cycle; short for --set transforms=anomaly.")
    boolean anomaly;

    @Option(names = "--time", paramLabel = "C", description = "The column of dates, or of numbers that count time.")
    @Nullable
    String time;

    @Option(names = "--ordered", description = "Each row follows the one before it, so count spells and transitions.")
    boolean ordered;

    /** The settings that they stand for, given those that the user wrote out. */
    List<String> settings(List<String> written) {
        if (anomaly && written.stream().anyMatch(setting -> setting.startsWith("transforms="))) {
            throw new InputException(
                    "--anomaly",
                    "would be replaced by --set transforms; list \"anomaly\" among those transforms instead");
        }
        List<String> all = new ArrayList<>();
        if (!variables.isEmpty()) {
            all.add("data.variable="
                    + variables.stream().map(TrainCommand::column).toList());
        }
        Stream.ofNullable(latitude).forEach(list -> all.add(numbers("latitude", list)));
        Stream.ofNullable(longitude).forEach(list -> all.add(numbers("longitude", list)));
        Stream.ofNullable(level).forEach(list -> all.add(numbers("level", list)));
        Stream.ofNullable(months).forEach(list -> all.add(numbers("months", list)));
        Stream.ofNullable(time).forEach(name -> all.add("data.time=" + TrainCommand.column(name)));
        if (ordered) {
            all.add("data.ordered=true");
        }
        if (anomaly) {
            all.add("transforms=anomaly");
        }
        return all;
    }

    private static String numbers(String name, String list) {
        try {
            return "data." + name + "="
                    + Stream.of(list.split(",", -1))
                            .map(part -> new BigDecimal(part.strip()))
                            .toList();
        } catch (NumberFormatException e) {
            throw new InputException("--" + name, "must be numbers with commas between them, not " + list);
        }
    }
}
