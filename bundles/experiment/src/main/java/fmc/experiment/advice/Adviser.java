package fmc.experiment.advice;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Param;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Pipeline;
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
import fmc.experiment.table.Layout;
import fmc.experiment.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a good experiment for some data, and says why. */
public final class Adviser {
    private static final int MOST_CODES = 400;

    /** A quantiser gets several starts if an epoch takes no more multiplications than this. */
    private static final double CHEAP_EPOCH = 2e7;

    private static final int RESTARTS = 10;

    /** With many columns, neighbouring codes lie far apart and smoothing costs more, so the kernel ends narrower. */
    private static final int MANY_COLUMNS = 40;

    private static final double WIDE_LAST_SIGMA = 0.46;

    /** Values after asinh or logicle stay below this. A cytometer's own pass it, or are whole numbers. */
    private static final double MOST_TRANSFORMED = 12;

    private final Wishes wishes;
    private final Workshop workshop;
    private final Listener listener;
    private final JsonObject document;
    private final List<String> later = new ArrayList<>();
    private final JsonArray transforms;
    private final Reading reading;
    private final JsonObject data;

    /** What must be settled before the data is read. */
    record Reading(
            long seed,
            Data data,
            @Param(value = "", otherwise = "[]") List<Transform> transforms,
            @Param(value = "", otherwise = "\"local\"") Engine engine) {}

    public Adviser(Wishes wishes, Workshop workshop, Listener listener) {
        this.wishes = wishes;
        this.workshop = workshop;
        this.listener = listener;
        document = Json.object("seed", 1, "data", Json.object("path", wishes.data()));
        for (String text : wishes.settings()) {
            Setting setting = Setting.parse(text);
            if (List.of("data", "seed", "transforms", "engine").contains(setting.root())) {
                setting.applyTo(document);
            } else {
                later.add(text);
            }
        }
        Binder.Resolved<Reading> bound = workshop.binder().bind(Reading.class, document, "");
        reading = bound.value();
        data = bound.json().getAsJsonObject().getAsJsonObject("data");
        transforms = Json.of(asList(document.get("transforms"))).getAsJsonArray();
    }

    public Experiment experiment() {
        List<Sheet> sheets = workshop.reader().peek(reading.data(), data, reading.seed());
        boolean given = document.has("transforms");
        Table table = !given && sheets.get(0).cofactor().isPresent() ? cells(sheets) : read();
        table.notes().forEach(listener::note);
        listener.note("training on "
                + Table.listed(table.layout().numbers().stream()
                        .map(Layout.Field::title)
                        .toList()));
        table.layout().writeRoles(data);
        JsonObject experiment = Json.object("seed", reading.seed(), "data", data, "pipeline", pipeline(table));
        Wishes.Scale scale = Objects.requireNonNullElse(wishes.scale(), Wishes.Scale.NONE);
        if (wishes.scale() == null && !given) {
            boolean oneUnit = sheets.get(0).sharesUnit() || !transforms.isEmpty();
            Scaling scaling = Scaling.of(table, oneUnit, wishes.codes() > 0, error(experiment));
            listener.note(scaling.reason());
            scale = scaling.scale();
        }
        if (scale != Wishes.Scale.NONE) {
            transforms.add(Json.object("type", "standardise", "shared", scale == Wishes.Scale.SHARED));
        }
        experiment.add("transforms", transforms);
        if (wishes.codes() > 0 && (double) table.rows().rows() * table.rows().width() * wishes.codes() <= CHEAP_EPOCH) {
            // A quantiser's result depends on its start, which a map's hardly does.
            experiment.add("optimiser", Json.object("restarts", RESTARTS));
        }
        if (document.has("engine")) {
            experiment.add("engine", document.get("engine"));
        }
        return new Experiment(name(), Json.print(experiment), Path.of(""), later);
    }

    private static List<JsonElement> asList(@Nullable JsonElement json) {
        return json instanceof JsonArray array
                ? array.asList()
                : Stream.ofNullable(json).toList();
    }

    /** One file gives its own name, and several their folder's. */
    private String name() {
        List<Path> files = reading.data().files();
        Path folder = files.get(0).resolveSibling("").getFileName();
        return files.size() > 1 && folder != null
                ? folder.toString()
                : String.valueOf(files.get(0).getFileName()).replaceFirst("(?<=.)\\..*", "");
    }

    private Table read() {
        List<Transform> bound = transforms.asList().stream()
                .map(stage -> workshop.binder()
                        .bind(Transform.class, stage, "transforms")
                        .value())
                .toList();
        return workshop.reader()
                .forTraining(
                        reading.data(),
                        data,
                        bound,
                        reading.seed(),
                        workshop.engines().runner(reading.engine()));
    }

    /** Reads a cytometer's events, and gives them its usual transforms unless they have had them. */
    private Table cells(List<Sheet> sheets) {
        boolean spilt = sheets.stream().anyMatch(sheet -> sheet.spillover().isPresent());
        if (spilt) {
            transforms.add("compensate");
        }
        Table table = read();
        long small = Arrays.stream(Summary.of(table.rows()).max())
                .filter(greatest -> greatest <= MOST_TRANSFORMED && greatest != Math.rint(greatest))
                .count();
        if (2 * small > table.rows().width()) {
            listener.note("the values are too small to be a cytometer's own, so they are taken as already transformed");
            transforms.asList().clear();
            return spilt ? read() : table;
        }
        int cofactor = sheets.get(0).cofactor().orElseThrow();
        transforms.add(Json.object("type", "asinh", "cofactor", cofactor));
        listener.note((spilt ? "each file is compensated by its own spillover matrix, and " : "")
                + "asinh with a cofactor of " + cofactor
                + " suits this cytometer (--set transforms=... chooses others)");
        return table;
    }

    private JsonElement pipeline(Table table) {
        JsonObject pipeline = Json.object("lattice", lattice(table.rows().rows()));
        if (wishes.codes() > 0 || table.rows().width() < MANY_COLUMNS || sets("lattice|kernels|branches")) {
            return pipeline;
        }
        pipeline.add("kernels", Json.of(List.of(Json.object("sigma", Json.object("to", WIDE_LAST_SIGMA)))));
        return workshop.binder().bind(Pipeline.class, pipeline, "pipeline").json();
    }

    /** Whether the user sets the whole pipeline, or one of these keys in it. */
    private boolean sets(String keys) {
        return later.stream().anyMatch(text -> text.matches("(?s)pipeline(=|\\.(" + keys + ")).*"));
    }

    /** The error that the user chose, if any. */
    private @Nullable ErrorFunction error(JsonObject experiment) {
        if (!sets("error")) {
            return null;
        }
        JsonObject changed = experiment.deepCopy();
        later.forEach(text -> Setting.parse(text).applyTo(changed));
        return workshop.binder()
                .bind(Pipeline.class, changed.get("pipeline"), "pipeline")
                .value()
                .error();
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
