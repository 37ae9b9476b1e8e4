package fmc.model;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.config.binding.Binder;
import fmc.config.binding.DataSettings;
import fmc.config.binding.HeldTable;
import fmc.config.binding.SourceTypes;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.formats.files.Limits;
import fmc.ingest.TableReader;
import fmc.ingest.sources.DataOrigin;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a model finds and reads new data.
 *
 * @param engine where files are read and worked on; null for this process
 * @param settings changes to how they are read
 * @param onNote is told what the user should know of them
 */
record NewDataReader(
        BoundModel model,
        SessionServices services,
        @Nullable Engine engine,
        List<Setting> settings,
        Consumer<String> onNote) {
    /** Settings that describe the training file alone, and would misread another without a sign. */
    private static final List<String> TRAINING_FILE_ONLY = List.of("encoding", "headerRows");

    /** The one role that names no column, and so holds for any files. */
    private static final String BALANCE = "balance";

    private JsonObject trained() {
        return model.contents().experiment().getAsJsonObject("data");
    }

    /** Some files, or else the model's own rows if they are inline or synthetic. */
    Optional<DataSettings> find(List<Path> files) {
        JsonObject trained = trained().deepCopy();
        DataSettings.Roles.KEYS.stream().filter(key -> !key.equals(BALANCE)).forEach(trained::remove);
        if (files.isEmpty()) {
            return !trained.has("path") && trained.has("type") ? Optional.of(bind(trained)) : Optional.empty();
        }
        // New files are read with the training source's parameters, if they have its format.
        Optional<String> type = settings.stream()
                .filter(setting -> setting.path().equals("data.type") && Json.isString(setting.value()))
                .map(setting -> setting.value().getAsString())
                .reduce((earlier, later) -> later)
                .or(() -> SourceTypes.of(files.get(0), services.stages()));
        boolean alike = trained.has("path")
                && (type.isEmpty() || type.get().equals(trained.get("type").getAsString()));
        JsonObject data = trained;
        data.keySet()
                .removeIf(key -> alike
                        ? TRAINING_FILE_ONLY.contains(key)
                        : !DataSettings.Checks.KEYS.contains(key) && !key.equals(BALANCE));
        data.add("path", Json.of(files));
        return Optional.of(withoutSkip(data).orElseGet(() -> bind(data)));
    }

    /** The data without the training file's {@code skip}, if its files show the model's columns by name even so. */
    private Optional<DataSettings> withoutSkip(JsonObject data) {
        TrainedColumns layout = model.contents().layout();
        JsonObject unskipped = data.deepCopy();
        JsonElement skip = unskipped.remove("skip");
        if (skip == null || skip.equals(Json.of(0)) || !layout.named()) {
            return Optional.empty();
        }
        try {
            return Optional.of(bind(unskipped))
                    .filter(found -> found.sources().stream()
                            .map(source ->
                                    source.open(model.seed(), found.checks().cleaning()))
                            .allMatch(sheet -> sheet.named() && sheet.names().containsAll(layout.columns())));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    DataSettings require(List<Path> files) {
        return find(files)
                .orElseThrow(() -> new InputException(
                        "give the data to use: this model does not hold the rows that it was trained on"));
    }

    DataSettings bind(JsonObject data) {
        return bind(data, binder());
    }

    private Binder binder() {
        return Binder.forModel(
                services.stages(),
                services.runner(),
                services.fence(),
                services.pipes(),
                model.contents().matrices());
    }

    private DataSettings bind(JsonObject data, Binder binder) {
        JsonObject document = Json.object("data", data);
        settings.forEach(setting -> setting.applyTo(document));
        return binder.bind(DataSettings.class, document.get("data"), "data").value();
    }

    /** Reads a caller's table, with the checks that training had. */
    Table read(Sheet sheet, boolean scored) {
        JsonObject checks = new JsonObject();
        DataSettings.Checks.KEYS.stream()
                .filter(trained()::has)
                .forEach(key -> checks.add(key, trained().get(key)));
        DataSettings data = bind(checks, binder().holding(HeldTable.of(sheet), Map.of()));
        return read(data, model.contents().layout().withOwnRolesOf(sheet), scored);
    }

    /** {@code scored} says whether to read labels and weights too. */
    Table read(DataSettings data, boolean scored) {
        return read(data, model.contents().layout(), scored);
    }

    /** The same for a layout that may have more columns than the model's. */
    Table read(DataSettings data, TrainedColumns layout, boolean scored) {
        Table table = TableReader.matching(
                data,
                layout.without(unreadable(data)),
                model.fittedTransforms().transforms(),
                model.seed(),
                scored,
                engine == null ? services.runner() : services.engines().runner(engine));
        table.notes().forEach(onNote);
        return table.widenedTo(layout.numbers());
    }

    /** Each file as data of its own, by the name that tables give it. */
    static Map<String, DataSettings> byFile(DataSettings data) {
        if (data.files().isEmpty()) {
            return Map.of("", data);
        }
        Map<String, DataSettings> files = new LinkedHashMap<>();
        List<String> names = DataOrigin.of(data, 0, List.of(), null).files();
        for (int f = 0; f < names.size(); f++) {
            files.put(names.get(f), data.only(f));
        }
        return files;
    }

    /** What is read from one file of a batch, which may have no rows. */
    static <T> Optional<T> unlessEmpty(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (InputException e) {
            if (Limits.saysEmpty(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The columns that were empty in training, and that some new file lacks or has text in. */
    private List<String> unreadable(DataSettings data) {
        List<String> empty = model.contents().empty();
        TrainedColumns layout = model.contents().layout();
        if (empty.isEmpty() || !layout.named() || !layout.grids().isEmpty()) {
            return List.of();
        }
        Set<String> readable = new HashSet<>(empty);
        for (Source source : data.sources()) {
            Sheet sheet = source.open(model.seed());
            if (sheet.named()) {
                readable.retainAll(IntStream.range(0, sheet.names().size())
                        .filter(c -> !sheet.isText(c))
                        .mapToObj(sheet.names()::get)
                        .collect(Collectors.toSet()));
            }
        }
        return empty.stream().filter(name -> !readable.contains(name)).toList();
    }
}
