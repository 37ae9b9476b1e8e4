package fmc.experiment;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Param;
import fmc.api.data.Engine;
import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.run.Wishes;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.compute.Summary;
import fmc.experiment.binding.Binder;
import fmc.experiment.binding.Data;
import fmc.experiment.json.Json;
import fmc.experiment.json.Setting;
import fmc.experiment.model.Workshop;
import fmc.experiment.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a good experiment for some data, and says why. */
final class Adviser {
    private static final int MOST_CODES = 400;

    /** A quantiser gets several starts if an epoch takes no more multiplications than this. */
    private static final double CHEAP_EPOCH = 2e7;

    private static final int RESTARTS = 10;

    /** With many columns, neighbouring codes lie far apart and smoothing costs more, so the kernel ends narrower. */
    private static final int MANY_COLUMNS = 40;

    private static final double WIDE_LAST_SIGMA = 0.46;

    /** Only flow cytometers record spillover. */
    private static final int FLOW_COFACTOR = 150;

    /** What programs call columns that have no names. */
    private static final Set<String> PLACEHOLDERS =
            Set.of("", "x", "v", "c", "f", "a", "var", "col", "column", "feature", "feat", "attr", "att", "attribute");

    private final Wishes wishes;
    private final Workshop workshop;
    private final Listener listener;

    Adviser(Wishes wishes, Workshop workshop, Listener listener) {
        this.wishes = wishes;
        this.workshop = workshop;
        this.listener = listener;
    }

    Experiment experiment() {
        JsonObject document = Json.object("seed", 1, "data", Json.object("path", wishes.data()));
        List<String> later = new ArrayList<>();
        for (String text : wishes.settings()) {
            Setting setting = Setting.parse(text);
            if (List.of("data", "seed", "transforms", "engine").contains(setting.root())) {
                setting.applyTo(document);
            } else {
                later.add(text);
            }
        }
        Binder.Resolved<Reading> bound = workshop.binder().bind(Reading.class, document, "");
        Reading reading = bound.value();
        JsonObject data = bound.json().getAsJsonObject().getAsJsonObject("data");
        List<Sheet> sheets = workshop.reader().peek(reading.data(), data, reading.seed());
        boolean cytometry =
                sheets.stream().anyMatch(sheet -> sheet.spillover().isPresent()) && !document.has("transforms");
        JsonArray transforms = cytometry
                ? Json.of(List.of("compensate", Json.object("type", "asinh", "cofactor", FLOW_COFACTOR)))
                        .getAsJsonArray()
                : Json.of(asList(document.get("transforms"))).getAsJsonArray();
        if (cytometry) {
            listener.note("the data has a spillover matrix, so each file is compensated by its own, and asinh follows");
        }
        List<Transform> first = transforms.asList().stream()
                .map(stage -> workshop.binder()
                        .bind(Transform.class, stage, "transforms")
                        .value())
                .toList();
        Table table = workshop.reader()
                .forTraining(
                        reading.data(),
                        data,
                        first,
                        reading.seed(),
                        workshop.engines().runner(reading.engine()));
        table.notes().forEach(listener::note);
        listener.note("training on "
                + Table.listed(table.layout().numbers().stream()
                        .map(field ->
                                field.marker().isEmpty() ? field.name() : field.marker() + " (" + field.name() + ")")
                        .toList()));
        table.layout().writeRoles(data);
        Wishes.Scale scale = wishes.scale() != null
                ? wishes.scale()
                : document.has("transforms")
                        ? Wishes.Scale.NONE
                        : scale(table, sheets.get(0).sharesUnit() || cytometry);
        if (scale != Wishes.Scale.NONE) {
            transforms.add(Json.object("type", "standardise", "shared", scale == Wishes.Scale.SHARED));
        }
        JsonObject experiment = Json.object(
                "seed",
                reading.seed(),
                "data",
                data,
                "transforms",
                transforms,
                "pipeline",
                Json.object("lattice", lattice(table.rows().rows())));
        if (wishes.codes() > 0 && (double) table.rows().rows() * table.rows().width() * wishes.codes() <= CHEAP_EPOCH) {
            // A quantiser's result depends on its start, which a map's hardly does.
            experiment.add("optimiser", Json.object("restarts", RESTARTS));
        }
        if (wishes.codes() == 0
                && table.rows().width() >= MANY_COLUMNS
                && later.stream().noneMatch(text -> text.matches("(?s)pipeline(=|\\.(lattice|kernels|branches)).*"))) {
            later.add(0, "pipeline.kernels.0.sigma.to=" + WIDE_LAST_SIGMA);
        }
        String name =
                String.valueOf(reading.data().files().get(0).getFileName()).replaceFirst("(?<=.)\\..*", "");
        return new Experiment(name, Json.print(experiment), Path.of(""), later);
    }

    /** What must be settled before the data is read. */
    record Reading(
            long seed,
            Data data,
            @Param(value = "", otherwise = "[]") List<Transform> transforms,
            @Param(value = "", otherwise = "\"local\"") Engine engine) {}

    private static List<JsonElement> asList(@Nullable JsonElement json) {
        return json instanceof JsonArray array
                ? array.asList()
                : Stream.ofNullable(json).toList();
    }

    private Wishes.Scale scale(Table table, boolean declared) {
        List<String> columns = table.rows().columns();
        boolean alike = declared
                || (columns.size() >= Table.FEWEST_ALIKE
                        && (namedAlike(columns) || rangedAlike(Summary.of(table.rows()))));
        listener.note(
                alike
                        ? "the " + columns.size()
                                + " columns seem to have one unit, so they share one scale (--scale standard gives each its own)"
                        : "the " + columns.size()
                                + " columns may have different units, so each is standardised (--scale shared keeps their proportions)");
        return alike ? Wishes.Scale.SHARED : Wishes.Scale.STANDARD;
    }

    /** Whether the names differ only in their numbers, as pixel_0_1 and pixel_7_7 do. */
    private static boolean namedAlike(List<String> columns) {
        Set<String> stems = columns.stream().map(Table::stem).collect(Collectors.toSet());
        return stems.size() == 1 && !PLACEHOLDERS.containsAll(stems);
    }

    /** Whether most of many columns cover a good part of the range that they all span together. */
    private static boolean rangedAlike(Summary summary) {
        double span = Arrays.stream(summary.max()).max().orElse(0)
                - Arrays.stream(summary.min()).min().orElse(0);
        int width = summary.min().length;
        long wide = IntStream.range(0, width)
                .filter(c -> summary.max()[c] - summary.min()[c] >= span / 2)
                .count();
        return width >= 2 * Table.FEWEST_ALIKE && 3 * wide >= 2L * width;
    }

    /** By default about 5 √rows codes, a common rule of thumb, and never more than there are rows. */
    private JsonObject lattice(long rows) {
        if (wishes.codes() > 0) {
            return Json.object("type", "set", "size", wishes.codes());
        }
        List<Integer> shape = wishes.map();
        if (shape.isEmpty()) {
            double codes = Math.min(Math.min(5 * Math.sqrt((double) rows), MOST_CODES), Math.max(1, rows / 2.0));
            int side = (int) Math.sqrt(codes);
            shape = List.of(side, (int) Math.round(codes / side));
            listener.note("a " + side + "x" + shape.get(1) + " map of hexagons suits " + rows
                    + " rows (--map or --codes chooses another)");
        }
        return Json.object("type", "hex", "shape", shape);
    }
}
