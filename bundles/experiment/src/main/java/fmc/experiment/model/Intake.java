package fmc.experiment.model;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.experiment.binding.Binder;
import fmc.experiment.binding.Data;
import fmc.experiment.binding.SourceTypes;
import fmc.experiment.json.Json;
import fmc.experiment.json.Setting;
import fmc.experiment.table.Layout;
import fmc.experiment.table.Table;
import fmc.experiment.table.TableReader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a model finds and reads new data.
 *
 * @param engine where files are read and worked on; null for this process
 * @param settings changes to how they are read
 */
record Intake(Fit fit, Workshop workshop, @Nullable Engine engine, List<Setting> settings) {
    /** Settings that describe the training file alone, and would misread another without a sign. */
    private static final List<String> OWN_FILE = List.of("encoding", "headerRows");

    private JsonObject trained() {
        return fit.contents().experiment().getAsJsonObject("data");
    }

    /** Some files, or else the model's own rows if they are inline or synthetic. */
    Optional<Data> find(List<Path> files) {
        JsonObject trained = trained().deepCopy();
        Data.Roles.KEYS.forEach(trained::remove);
        if (files.isEmpty()) {
            return !trained.has("path") && trained.has("type") ? Optional.of(bind(trained)) : Optional.empty();
        }
        // New files are read with the training source's parameters, if they have its format.
        Optional<String> type = settings.stream()
                .filter(setting -> setting.path().equals("data.type") && Json.isString(setting.value()))
                .map(setting -> setting.value().getAsString())
                .reduce((earlier, later) -> later)
                .or(() -> SourceTypes.of(files.get(0), workshop.stages()));
        boolean alike = trained.has("path")
                && (type.isEmpty() || type.get().equals(trained.get("type").getAsString()));
        JsonObject data = trained;
        data.keySet().removeIf(key -> alike ? OWN_FILE.contains(key) : !Data.Checks.KEYS.contains(key));
        data.add("path", Json.of(files));
        return Optional.of(withoutSkip(data).orElseGet(() -> bind(data)));
    }

    /** The data without the training file's {@code skip}, if its files show the model's columns by name even so. */
    private Optional<Data> withoutSkip(JsonObject data) {
        Layout layout = fit.contents().layout();
        JsonObject unskipped = data.deepCopy();
        JsonElement skip = unskipped.remove("skip");
        if (skip == null || skip.equals(Json.of(0)) || !layout.named()) {
            return Optional.empty();
        }
        try {
            return Optional.of(bind(unskipped))
                    .filter(found -> found.sources().stream()
                            .map(source ->
                                    source.open(fit.seed(), found.checks().cleaning()))
                            .allMatch(sheet -> sheet.named() && sheet.names().containsAll(layout.columns())));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    Data require(List<Path> files) {
        return find(files)
                .orElseThrow(() -> new InputException(
                        "give the data to use: this model does not hold the rows that it was trained on"));
    }

    Data bind(JsonObject data) {
        JsonObject document = Json.object("data", data);
        settings.forEach(setting -> setting.applyTo(document));
        return Binder.forModel(
                        workshop.stages(),
                        workshop.runner(),
                        workshop.fence(),
                        workshop.pipes(),
                        fit.contents().matrices())
                .bind(Data.class, document.get("data"), "data")
                .value();
    }

    /** {@code scored} says whether to read labels and weights too. */
    Table read(Data data, boolean scored) {
        Layout layout = fit.contents().layout();
        Table table = TableReader.matching(
                data,
                layout.without(unreadable(data)),
                fit.preparation().transforms(),
                fit.seed(),
                scored,
                engine == null ? workshop.runner() : workshop.engines().runner(engine));
        return table.widenedTo(layout.numbers());
    }

    /** The columns that were empty in training, and that some new file lacks or has text in. */
    private List<String> unreadable(Data data) {
        List<String> empty = fit.contents().empty();
        if (empty.isEmpty() || !fit.contents().layout().named()) {
            return List.of();
        }
        Set<String> readable = new HashSet<>(empty);
        for (Source source : data.sources()) {
            Sheet sheet = source.open(fit.seed());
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
