package fmc.ingest;

import com.google.gson.JsonObject;
import fmc.api.Kind;
import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.config.binding.Binder;
import fmc.config.binding.DataSettings;
import fmc.config.binding.Pipes;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Stages;
import fmc.data.csv.Csv;
import fmc.data.text.Arff;
import fmc.ingest.table.Table;
import fmc.plugins.BundleOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.framework.Version;

/** Writes small tables, and reads them as an experiment would. */
public final class TestTables {
    private TestTables() {}

    public static Path write(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        return Files.writeString(
                file, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** So many cells of a line. */
    public static String cells(int count, IntFunction<Object> cell) {
        return IntStream.range(0, count).mapToObj(cell).map(String::valueOf).collect(Collectors.joining(","));
    }

    /** Binds a file with some settings of its {@code data}, such as {@code label=site}. */
    public static DataSettings bind(Path file, String... settings) {
        JsonObject data = Json.object("path", file);
        Stream.of(settings).map(Setting::parse).forEach(setting -> setting.applyTo(data));
        Stages stages = new Stages(List.of(source("csv", Csv.class), source("arff", Arff.class)), () -> {});
        return new Binder(stages, Runner.serial(), Path.of(""), Fence.NONE, new Pipes())
                .bind(DataSettings.class, data, "data")
                .value();
    }

    public static Table read(Path file, String... settings) {
        return new TableReader().forTraining(bind(file, settings), List.of(), 1, Runner.serial());
    }

    private static StageEntry source(String type, Class<? extends Record> stage) {
        return new StageEntry(
                Kind.SOURCE,
                type,
                List.of(type),
                "fmc.data",
                Version.emptyVersion,
                BundleOrigin.BUILT_IN,
                "fmc.data",
                () -> stage);
    }
}
