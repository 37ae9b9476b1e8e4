package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.chain.Axis;
import fmc.api.chain.Branch;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.ResidualCoupling;
import fmc.config.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline, with or without branches, and fills in the defaults that depend on its lattices. */
final class PipelineForm implements JsonForm {
    static final String LATTICE = "How many codes there are, and where they sit";
    static final String KERNELS = "What carries a code to the received code; left out on a map, a shrinking Gaussian";
    static final String INIT = "The first codebook; left out, pca on a map and kmeans++ on a set";
    static final String COUPLING = "What joins them: a rotation, residual levels, or what acts on their codes together";
    static final String ENCODER =
            "How a row gets its code; left out, nearest if the kernels of a map are too, or else minimum-distortion";
    static final String ERROR = "What a reconstruction costs";

    /**
     * A Kohonen map's default sigma ends at this value, and starts at a share of the map's longest side; see
     * docs/quality.md.
     */
    private static final double LAST_SIGMA = 0.49;

    private static final double FIRST_SHARE = 1.0 / 3;

    /** One of the ways to write a pipeline. */
    private interface Settings {
        Pipeline pipeline();
    }

    record Single(
            @Param(LATTICE) Lattice lattice,
            @Param(value = ENCODER, otherwise = "null") Encoder encoder,
            @Param(value = KERNELS, otherwise = "null") List<Kernel> kernels,

            @Param(value = ERROR, otherwise = "\"euclidean\"")
            ErrorFunction error,

            @Param(value = INIT, otherwise = "null") Initialiser init)
            implements Settings {
        @Override
        public Pipeline pipeline() {
            return new Pipeline(List.of(new Branch("", List.of(), lattice, kernels, init)), null, encoder, error);
        }
    }

    record BranchSettings(
            @Param("Its name in files and metrics: letters, digits, - and _")
            String name,

            @Param(
                    value =
                            "The transformed columns that it sees; if no branch lists any, they share them out in order, but residual levels each see all",
                    otherwise = "null")
            @Nullable
            List<Column> columns,

            @Param(LATTICE) Lattice lattice,
            @Param(value = KERNELS, otherwise = "null") List<Kernel> kernels,
            @Param(value = INIT, otherwise = "null") Initialiser init) {
        BranchSettings {
            if (name.isEmpty()
                    || name.length() > 64
                    || !name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '-' || c == '_')) {
                throw new InputException(
                        "name", "becomes part of a file's name, so use 1 to 64 letters, digits, - and _");
            }
            if (columns != null && columns.isEmpty()) {
                throw new InputException("columns", "is empty; give the branch at least one column");
            }
        }
    }

    record Branched(
            @Param("The chains that share the columns out") List<BranchSettings> branches,

            @Param(value = COUPLING, otherwise = "\"independent\"")
            Coupling coupling,

            @Param(value = ENCODER, otherwise = "null") Encoder encoder,

            @Param(value = ERROR, otherwise = "\"euclidean\"")
            ErrorFunction error)
            implements Settings {
        Branched {
            Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (BranchSettings branch : branches) {
                if (!names.add(branch.name())) {
                    throw new InputException(
                            "branches", "two are called \"" + branch.name() + "\"; give each its own name");
                }
            }
            if (branches.isEmpty()) {
                throw new InputException("branches", "is empty; give the branches, or a \"lattice\" in their place");
            }
            if (branches.stream()
                            .map(branch -> branch.columns() == null)
                            .distinct()
                            .count()
                    > 1) {
                throw new InputException(
                        "branches", "only some list their \"columns\"; list them for all, or for none");
            }
        }

        @Override
        public Pipeline pipeline() {
            List<Branch> all = new ArrayList<>();
            for (BranchSettings branch : branches) {
                List<Column> columns = Objects.requireNonNullElse(branch.columns(), List.of());
                Branch.Share share = columns.isEmpty() && !(coupling instanceof ResidualCoupling)
                        ? new Branch.Share(all.size(), branches.size())
                        : Branch.Share.ALL;
                all.add(new Branch(branch.name(), columns, branch.lattice(), branch.kernels(), branch.init(), share));
            }
            return new Pipeline(List.copyOf(all), coupling, encoder, error);
        }
    }

    /** So many branches that are all alike, and are named by their numbers. */
    record Counted(
            @Param(
                    value =
                            "How many codebooks share the columns out in order, or how many residual levels there are. They are named 0, 1 and so on",
                    min = 1,
                    max = 4096)
            int branches,

            @Param(LATTICE) Lattice lattice,
            @Param(value = KERNELS, otherwise = "null") List<Kernel> kernels,
            @Param(value = INIT, otherwise = "null") Initialiser init,

            @Param(value = COUPLING, otherwise = "\"independent\"")
            Coupling coupling,

            @Param(value = ENCODER, otherwise = "null") Encoder encoder,

            @Param(value = ERROR, otherwise = "\"euclidean\"")
            ErrorFunction error)
            implements Settings {
        @Override
        public Pipeline pipeline() {
            List<BranchSettings> all = IntStream.range(0, branches)
                    .mapToObj(b -> new BranchSettings(String.valueOf(b), null, lattice, kernels, init))
                    .toList();
            return new Branched(all, coupling, encoder, error).pipeline();
        }
    }

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        JsonObject given = location.object(json, "an object with a \"lattice\" or \"branches\"");
        boolean counted = Json.isNumber(given.get("branches"));
        boolean branched = given.has("branches") && !counted;
        RecordForm form = RecordForm.of(counted ? Counted.class : branched ? Branched.class : Single.class);
        form.checkKeys(given, location, List.of("branches"));
        Supplier<JsonObject> quickStart = () -> quickStart(given, location);
        boolean kohonen = branched
                ? fillBranchDefaults(given, location.at("branches"), quickStart)
                : fillDefaults(given, location, counted ? quickStart : null);
        Binder.defaultType(given, "encoder", kohonen ? "nearest" : "minimum-distortion");
        BoundValue bound = form.bind(given, location);
        return BoundValue.of(
                bound.json(),
                bound.varies(),
                progress -> bound.at(progress, Settings.class).pipeline());
    }

    /** The start of each of several codebooks that compress a row together. The usual one would take longer than all their epochs. */
    private static JsonObject quickStart(JsonObject pipeline, JsonLocation location) {
        JsonElement coupling = pipeline.get("coupling");
        boolean residual = coupling != null
                && !coupling.isJsonNull()
                && JsonForm.of(Coupling.class)
                                .bind(coupling, location.at("coupling"))
                                .at(1)
                        instanceof ResidualCoupling;
        return residual ? Json.object("type", "sample", "shrink", true) : Json.object("type", "kmeans++", "pool", 1024);
    }

    private static boolean fillBranchDefaults(
            JsonObject pipeline, JsonLocation location, Supplier<JsonObject> quickStart) {
        if (!(pipeline.get("branches") instanceof JsonArray given)) {
            throw location.expected("a list of branches, or their number", pipeline.get("branches"));
        }
        boolean kohonen = true;
        JsonArray completed = new JsonArray();
        for (int b = 0; b < given.size(); b++) {
            JsonObject branch = location.at(b).object(given.get(b), "an object with a name, columns and a lattice");
            kohonen &= fillDefaults(branch, location.at(b), branch.has("columns") ? null : quickStart);
            completed.add(branch);
        }
        pipeline.add("branches", completed);
        return kohonen;
    }

    /**
     * Fills in one branch's default kernels and initialiser, and returns whether it is a Kohonen map.
     *
     * @param start gives the initialiser of a set, or is null for the usual one
     */
    private static boolean fillDefaults(JsonObject chain, JsonLocation location, @Nullable Supplier<JsonObject> start) {
        if (!chain.has("lattice")) {
            return false;
        }
        Lattice lattice = JsonForm.of(Lattice.class)
                .bind(chain.get("lattice"), location.at("lattice"))
                .at(1, Lattice.class);
        boolean map = !lattice.coordinates().isEmpty();
        if (start != null && !map && !chain.has("init")) {
            chain.add("init", start.get());
        }
        Binder.defaultType(chain, "init", map ? "pca" : "kmeans++");
        JsonElement kernels = chain.get("kernels");
        boolean absent = kernels == null || kernels.isJsonNull();
        // Setting pipeline.kernels.0.sigma on a Kohonen map leaves one kernel with no type.
        JsonObject changes = kernels instanceof JsonArray list
                        && list.size() == 1
                        && list.get(0) instanceof JsonObject only
                        && !only.has("type")
                ? only
                : null;
        boolean kohonen = map && lattice.inherentKernels().isEmpty() && (absent || changes != null);
        if (kohonen) {
            JsonObject gaussian = Json.object(
                    "type", "gaussian", "sigma", Json.object("from", firstSigma(lattice), "to", LAST_SIGMA));
            if (changes != null) {
                merge(gaussian, changes);
            }
            chain.add("kernels", Json.of(List.of(gaussian)));
        } else if (absent) {
            chain.add("kernels", new JsonArray());
        }
        return kohonen;
    }

    private static void merge(JsonObject into, JsonObject changes) {
        changes.asMap().forEach((key, value) -> {
            if (value instanceof JsonObject inner && into.get(key) instanceof JsonObject old) {
                merge(old, inner);
            } else {
                into.add(key, value);
            }
        });
    }

    private static double firstSigma(Lattice lattice) {
        double squaredExtent = 0;
        if (lattice instanceof RegularLattice regular) {
            for (Axis axis : regular.axes()) {
                squaredExtent = Math.max(squaredExtent, axis.squaredStep() * axis.size() * axis.size());
            }
        } else {
            for (int code = 0; code < lattice.size(); code++) {
                squaredExtent = Math.max(squaredExtent, lattice.squaredDistance(0, code));
            }
        }
        return Math.max(LAST_SIGMA, Math.rint(10 * FIRST_SHARE * Math.sqrt(squaredExtent)) / 10);
    }

    /** What {@link #schema} refers to; a layer's pipeline makes it recursive. */
    static JsonObject definition() {
        return Json.object(
                "anyOf",
                List.of(
                        RecordForm.of(Single.class).schema(NumberRange.ANY, true),
                        RecordForm.of(Branched.class).schema(NumberRange.ANY, true),
                        RecordForm.of(Counted.class).schema(NumberRange.ANY, true)));
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return StageCatalogue.reference("pipeline");
    }

    @Override
    public String words() {
        return "pipeline";
    }
}
