package fmc.ingest.advice;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Param;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.run.Wishes;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.config.binding.Binder;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.CompensatedNames;
import fmc.ingest.RunningEngine;
import fmc.ingest.TableReader;
import fmc.ingest.sources.ListedColumns;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import fmc.ingest.table.TrainedColumnsJson;
import fmc.ingest.transforms.FittedTransforms;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the experiment for {@code fmc train}: it chooses the columns, the transforms and the lattice from the data,
 * and tells the listener why.
 */
public final class ExperimentAdviser {
    private static final int MOST_CODES = 400;

    /** A quantiser is restarted several times if an epoch takes no more multiplications than this. */
    private static final double CHEAP_EPOCH = 2e7;

    private static final int RESTARTS = 10;

    /** A cytometer's files are a large study from this many events on. */
    private static final int LARGE_STUDY = 1_000_000;

    /** A sparse table with more columns is taken to count words or the like, which have one unit. */
    private static final int MOST_SPARSE_MEASUREMENTS = 256;

    /** Finds a setting, also in a sweep, under which training is no longer that of the default map. */
    private static final Pattern OTHER_TRAINING = Pattern.compile(
            "pipeline(?!\\.(init|lattice\\.(shape|wrap|type=(grid|hex))))|optimiser(?!\\.(epochs|restarts|tolerance|refine))");

    private final Wishes wishes;
    private final Supplier<Binder> binders;
    private final TableReader reader;
    private final RunningEngine engines;
    private final Listener listener;
    private final JsonObject document;
    private final List<String> laterSettings = new ArrayList<>();
    private final JsonArray transforms;
    private ReadSettings readSettings;
    private final JsonObject data;

    /** Whether all the columns are a cytometer's channels, under the asinh that was chosen for them. */
    private boolean allMarkers;

    private long readNanos;

    /** The settings that apply before the data is read. All others are applied to the finished experiment. */
    record ReadSettings(
            long seed,
            DataSettings data,
            @Param(value = "", otherwise = "[]") List<Transform> transforms,
            @Param(value = "", otherwise = "\"local\"") Engine engine) {}

    public ExperimentAdviser(
            Wishes wishes, Supplier<Binder> binders, TableReader reader, RunningEngine engines, Listener listener) {
        this.wishes = wishes;
        this.binders = binders;
        this.reader = reader;
        this.engines = engines;
        this.listener = listener;
        document = Json.object("seed", 1, "data", Json.object("path", wishes.data()));
        for (String text : wishes.settings()) {
            Setting setting = Setting.parse(text);
            if (List.of("data", "seed", "transforms", "engine").contains(setting.root())) {
                setting.applyTo(document);
            } else {
                laterSettings.add(text);
            }
        }
        Binder.Resolved<ReadSettings> bound = binders.get().bind(ReadSettings.class, document, "");
        readSettings = bound.value();
        data = bound.json().getAsJsonObject().getAsJsonObject("data");
        transforms = Json.of(asList(document.get("transforms"))).getAsJsonArray();
    }

    /**
     * An experiment that was written for some data.
     *
     * @param readSeconds the time spent reading that data. The rows are kept, so a run of the experiment need not read it
     */
    public record Advice(Experiment experiment, double readSeconds) {}

    public Advice advise() {
        List<Sheet> sheets = timed(() -> reader.open(readSettings.data(), readSettings.seed()));
        boolean given = document.has("transforms");
        addOneHot(sheets);
        Table table = !given && sheets.get(0).cofactor().isPresent() ? readEvents(sheets) : read();
        table.notes().forEach(listener::note);
        FieldAdvice fields = new FieldAdvice(table.layout());
        listener.note("training on "
                + Table.listed(
                        fields.applies()
                                ? table.layout().inputs()
                                : table.layout().numbers().stream()
                                        .map(TrainedColumns.Field::title)
                                        .toList()));
        TrainedColumnsJson.writeRoles(table.layout(), data);
        JsonObject experiment = Json.object("seed", readSettings.seed(), "data", data);
        addTraining(experiment, table.rows());
        List<JsonElement> usersOwn = List.copyOf(transforms.asList());
        if (wishes.scale() == null) {
            Scaling scaling = scaling(table, sheets.get(0), experiment);
            // The weights come first, so that each field's scale is that of its weighted cells.
            if (!given || !transforms.isEmpty()) {
                fields.addAreaWeights(transforms, listener::note);
            }
            listener.note(scaling.reason());
            scaling.transforms().forEach(transforms::add);
        } else if (wishes.scale() != Wishes.Scale.NONE) {
            addScale(table, wishes.scale() == Wishes.Scale.SHARED);
            fields.addAreaWeights(transforms, listener::note);
        }
        if (sheets.get(0).isSparse()) {
            Scaling.withoutCentring(transforms, usersOwn);
        }
        experiment.add("transforms", transforms);
        if (table.layout().numbers().stream().anyMatch(field -> !field.marker().isEmpty())) {
            experiment.addProperty("headings", "markers");
        }
        if (document.has("engine")) {
            experiment.add("engine", document.get("engine"));
        }
        return new Advice(new Experiment(name(), Json.print(experiment), Path.of(""), laterSettings), readNanos / 1e9);
    }

    private static List<JsonElement> asList(@Nullable JsonElement json) {
        return json instanceof JsonArray array
                ? array.asList()
                : Stream.ofNullable(json).toList();
    }

    /** Names the experiment after its one file, or after the folder of several. */
    private String name() {
        List<Path> files = readSettings.data().files();
        Path folder = files.get(0).resolveSibling("").getFileName();
        return files.size() > 1 && folder != null
                ? folder.toString()
                : String.valueOf(files.get(0).getFileName())
                        .replaceFirst("(?i)(?<=.)\\.[a-z]\\w*(\\.(gz|bz2|xz|zst))?$", "");
    }

    private List<Transform> boundTransforms() {
        return transforms.asList().stream()
                .map(stage ->
                        binders.get().bind(Transform.class, stage, "transforms").value())
                .toList();
    }

    /** Encodes the listed columns of text that no transform reads. */
    private void addOneHot(List<Sheet> sheets) {
        if (readSettings.data().roles().columns() == null) {
            return;
        }
        List<String> texts = new ArrayList<>(
                ListedColumns.texts(readSettings.data(), sheets, boundTransforms(), readSettings.seed()));
        boundTransforms().forEach(transform -> texts.removeAll(transform.texts()));
        if (!texts.isEmpty()) {
            transforms.add(Json.object("type", "one-hot", "columns", texts));
            listener.note("one-hot encoded, with a column for each value: " + Table.listed(texts));
        }
    }

    private Table read() {
        List<Transform> stages = boundTransforms();
        Runner runner = engines.runner(readSettings.engine());
        return timed(() -> reader.forTraining(readSettings.data(), stages, readSettings.seed(), runner));
    }

    private <T> T timed(Supplier<T> read) {
        long began = System.nanoTime();
        T result = read.get();
        readNanos += System.nanoTime() - began;
        return result;
    }

    /** Reads a cytometer's events, and gives them its usual transforms unless they have had them. */
    private Table readEvents(List<Sheet> sheets) {
        // Files that were saved compensated need nothing, but the model must compensate the raw ones that it is given
        // later.
        boolean compensates =
                sheets.stream().anyMatch(sheet -> sheet.spillover().isPresent())
                        || sheets.stream().allMatch(CompensatedNames::areIn);
        if (compensates) {
            transforms.asList().add(0, Json.of("compensate"));
        }
        Table table = read();
        CytometerChannels channels = new CytometerChannels(table.rows());
        if (channels.areTransformed()) {
            listener.note("the values are too small to be a cytometer's own, so they are taken as already transformed");
            transforms.remove(Json.of("compensate"));
            return compensates ? read() : table;
        }
        double cofactor = channels.cofactor(sheets.get(0).cofactor().orElseThrow());
        transforms
                .asList()
                .add(compensates ? 1 : 0, Json.object("type", "asinh", "cofactor", new BigDecimal(Cells.of(cofactor))));
        allMarkers = true;
        listener.note((compensates ? "each raw file is compensated by its own spillover matrix, and " : "")
                + "asinh with a cofactor of " + Cells.of(cofactor)
                + " suits this cytometer (--set transforms=... chooses others)");
        List<String> widths =
                readSettings.data().roles().columns() == null ? channels.noisyWidths(cofactor) : List.of();
        if (widths.isEmpty()) {
            return table;
        }
        listener.note("not trained on, since these pulse widths would outweigh the markers: " + Table.listed(widths)
                + " (to train on them, list them under \"columns\")");
        widths.forEach(data.getAsJsonArray("ignore")::add);
        readSettings = new ReadSettings(
                readSettings.seed(),
                binders.get().bind(DataSettings.class, data, "data").value(),
                readSettings.transforms(),
                readSettings.engine());
        return read();
    }

    /** Chooses how to scale what the transforms so far give. */
    private Scaling scaling(Table table, Sheet sheet, JsonObject experiment) {
        List<Transform> stages = boundTransforms();
        boolean given = document.has("transforms");
        if (given && asList(document.get("transforms")).isEmpty()) {
            return Scaling.none("no transforms were asked for, so nothing is scaled (--scale adds a scaling)");
        } else if (!stages.stream().allMatch(Transform::leavesScaleOpen)) {
            return Scaling.none(
                    "the transforms that were given may set the scale, so none is added (--scale adds one)");
        } else if (userSets("error")
                && !Scaling.ignoresOrigin(error(experiment), table.rows().width())) {
            return Scaling.none("the error depends on where zero is, so the values are left as they are");
        }
        if (sheet.isSparse() && (sheet.sharesUnit() || table.rows().width() > MOST_SPARSE_MEASUREMENTS)) {
            return Scaling.none("the rows are sparse, so they are neither centred nor scaled"
                    + " (--set pipeline.error=cosine compares their directions; --scale scales their columns)");
        }
        FieldAdvice fields = new FieldAdvice(table.layout());
        if (fields.applies()) {
            return fields.scaling();
        }
        boolean indicators = !table.layout().texts().isEmpty();
        if (allMarkers && !indicators && table.rows().rows() >= LARGE_STUDY) {
            // One shared scale would change no code or cluster, and would take a copy of every event.
            return Scaling.none(
                    "the channels have one unit after asinh, so they are not scaled (--scale adds a scaling)");
        }
        Dataset rows = given || indicators
                ? FittedTransforms.fit(stages, table.rows(), table.layout().forTransforms(), error(experiment))
                        .rows()
                : table.rows();
        UnitGroups units = UnitGroups.of(
                rows,
                indicators ? table.rows().columns() : rows.columns(),
                sheet,
                allMarkers,
                wishes.codes() > 0 && !table.layout().named());
        return Scaling.of(units, rows.columns(), indicators, wishes.codes() > 0).despiteWildValues(rows);
    }

    /**
     * Adds the scaling that the user chose. It goes before any final column weights, which it would otherwise undo, and
     * leaves out the one-hot columns that this class added.
     */
    private void addScale(Table table, boolean shared) {
        int at = transforms.size();
        while (!shared
                && at > 0
                && transforms.get(at - 1) instanceof JsonObject stage
                && Json.of("column-weights").equals(stage.get("type"))) {
            at--;
        }
        List<String> names = table.rows().columns();
        boolean skipOneHot =
                !document.has("transforms") && !table.layout().texts().isEmpty();
        if (!skipOneHot) {
            transforms.asList().add(at, Scaling.standardise(shared));
        } else if (!names.isEmpty()) {
            transforms.add(Scaling.standardise(
                    shared, IntStream.range(0, names.size()).boxed().toList(), names));
        }
    }

    /** Adds the pipeline, and the optimiser's settings that suit the size of the job. */
    private void addTraining(JsonObject experiment, Dataset rows) {
        if (wishes.codes() > 0) {
            experiment.add("pipeline", Json.object("lattice", Json.object("type", "set", "size", wishes.codes())));
            if ((double) rows.rows() * rows.width() * wishes.codes() <= CHEAP_EPOCH && !userSets("branches")) {
                // A quantiser's result depends on its start, which a map's hardly does.
                experiment.add("optimiser", Json.object("restarts", RESTARTS));
            }
            return;
        }
        List<Integer> shape = shape(rows.rows());
        JsonObject pipeline = Json.object("lattice", Json.object("type", "hex", "shape", shape));
        experiment.add("pipeline", pipeline);
        MapSchedule schedule = new MapSchedule(
                rows.rows(),
                rows.width(),
                shape.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b));
        if (schedule.isRefined() && laterSettings.stream().noneMatch(OTHER_TRAINING.asPredicate())) {
            experiment.add("optimiser", Json.object("refine", MapSchedule.PULL));
        } else if (!userSets("lattice|kernels|branches")) {
            schedule.lastSigma().ifPresent(sigma -> {
                pipeline.add("kernels", Json.of(List.of(Json.object("sigma", Json.object("to", sigma)))));
                experiment.add(
                        "pipeline",
                        binders.get().bind(Pipeline.class, pipeline, "pipeline").json());
            });
        }
    }

    /** Whether the user sets the whole pipeline, or one of these keys in it. */
    private boolean userSets(String keys) {
        return laterSettings.stream().anyMatch(text -> text.matches("(?s)pipeline(=|\\.(" + keys + ")).*"));
    }

    /** The error, once the user's settings are applied. */
    private ErrorFunction error(JsonObject experiment) {
        JsonObject changed = experiment.deepCopy();
        laterSettings.forEach(text -> Setting.parse(text).applyTo(changed));
        return binders.get()
                .bind(Pipeline.class, changed.get("pipeline"), "pipeline")
                .value()
                .error();
    }

    /** By default about 5 √rows codes, a common rule of thumb, and never more than there are rows. */
    private List<Integer> shape(long rows) {
        List<Integer> shape = wishes.map();
        if (shape.isEmpty()) {
            double codes = Math.min(Math.min(5 * Math.sqrt((double) rows), MOST_CODES), Math.max(1, rows / 2.0));
            int side = (int) Math.sqrt(codes);
            shape = List.of(side, (int) Math.round(codes / side));
            listener.note("a " + side + "x" + shape.get(1) + " map of hexagons suits " + rows
                    + " rows (--map or --codes chooses another)");
        }
        return shape;
    }
}
