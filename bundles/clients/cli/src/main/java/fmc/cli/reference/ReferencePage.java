package fmc.cli.reference;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import fmc.api.Kind;
import fmc.api.run.StageInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The keys of an experiment, and every stage with its parameters, as one page of Markdown. */
public final class ReferencePage {
    private static final List<String> OF_EVERY_STAGE = List.of("type", "bundle", "version");
    private static final String HEAD = """
            # Reference

            Every key of an [experiment](#experiment), and every [stage](#stages) with its parameters. `fmc reference` writes
            this page from the declarations that fmc checks experiments against, and includes your plug-ins.

            A stage is `{"type": ..., parameters}`, or just its type. `bundle` and `version` (one, or an OSGi range) pin its
            provider. One value stands for a list of one. Paths are relative to the experiment's file. Where a default is
            blank, the key is optional.
            """;
    private static final String SCHEDULES = """

            ### Schedules

            A schedule, such as `{"from": 2.5, "to": 0.5}`, changes a number from the first epoch to the last, and the model
            keeps the last value. Its `curve` is `exponential`, the default, which needs both ends above zero, or `linear`.
            """;

    private final StringBuilder page = new StringBuilder(HEAD);
    private final SchemaPart experiment;
    private final SchemaPart definitions;
    private final List<StageInfo> stages;

    private ReferencePage(SchemaPart experiment, List<StageInfo> stages) {
        this.experiment = experiment;
        this.definitions = experiment.at("$defs");
        this.stages = stages;
    }

    /** The page for an experiment's JSON Schema, and the stages that it was made from. */
    public static String of(String schema, List<StageInfo> stages) {
        ReferencePage writer =
                new ReferencePage(new SchemaPart(JsonParser.parseString(schema).getAsJsonObject()), stages);
        writer.experiment();
        writer.index();
        for (Kind kind : Kind.values()) {
            writer.kind(kind);
        }
        return writer.page.toString();
    }

    private void experiment() {
        paragraph("## Experiment");
        table(experiment, List.of("$schema"));

        paragraph("### Data");
        paragraph(
                "A file's path, or a [source](#source) with its parameters and these keys. Its `path` may be a pattern or a"
                        + " list,\nand its `type` follows from the extension. Columns go by name or by 0-based index.");
        List<SchemaPart> data = objects("data");
        if (!data.isEmpty()) {
            table(
                    data.get(0),
                    List.copyOf(objects(Kind.SOURCE.word()).get(0).keys().keySet()));
        }

        paragraph("### Pipeline");
        List<SchemaPart> pipelines = definitions.at("pipeline").choices();
        table(pipelines.get(0), List.of());
        paragraph("A coupled pipeline has these keys instead.");
        table(pipelines.get(1), List.of());
        paragraph("Branches that are all alike, as in a product quantiser, can be counted and not listed.");
        table(pipelines.get(2), List.of());
        page.append(SCHEDULES);
    }

    private void index() {
        paragraph("## Stages");
        paragraph("| kind | types |\n|---|---|");
        for (Kind kind : Kind.values()) {
            String types = ofKind(kind).stream()
                    .map(stage -> "[`" + stage.type() + "`](#" + anchor(stage) + ")")
                    .collect(Collectors.joining(", "));
            row("[" + kind.word() + "](#" + kind.word() + ")", types);
        }
    }

    /** As a Markdown viewer makes it from the stage's heading. */
    private static String anchor(StageInfo stage) {
        return stage.type().toLowerCase(Locale.ROOT).replaceAll("[^\\w-]", "") + "-"
                + stage.kind().word();
    }

    private void kind(Kind kind) {
        paragraph("## " + kind.name().charAt(0) + kind.word().substring(1));
        paragraph(purpose(kind));
        List<StageInfo> infos = ofKind(kind);
        List<SchemaPart> schemas = objects(kind.word());
        for (int s = 0; s < infos.size(); s++) {
            StageInfo stage = infos.get(s);
            paragraph("### `" + stage.type() + "` " + kind.word());
            paragraph(plain(stage.description()));
            String extensions =
                    stage.extensions().stream().map(end -> "`." + end + "`").collect(Collectors.joining(", "));
            paragraph(
                    "Bundle: `" + stage.bundle() + "`." + (extensions.isEmpty() ? "" : " Files: " + extensions + "."));
            table(schemas.get(s), OF_EVERY_STAGE);
        }
    }

    private static String purpose(Kind kind) {
        return switch (kind) {
            case SOURCE -> "A source reads or makes the rows. It goes in `data`.";
            case TRANSFORM -> "A transform prepares the rows, and is saved with the model. It goes in `transforms`.";
            case LATTICE ->
                "A lattice says how many codes there are, and where they sit. It goes in `pipeline.lattice`.";
            case ENCODER -> "An encoder gives each row its code. It goes in `pipeline.encoder`.";
            case KERNEL ->
                "A kernel carries a code to a received code, as a neighbourhood or a channel does. It goes in"
                        + " `pipeline.kernels`.";
            case COUPLING ->
                "A coupling joins several branches, by their codes or by what each sees. It goes in `pipeline.coupling`.";
            case ERROR -> "An error function says what a reconstruction costs. It goes in `pipeline.error`.";
            case INITIALISER -> "An initialiser makes the first codebook. It goes in `pipeline.init`.";
            case OPTIMISER -> "An optimiser trains the pipeline. It goes in `optimiser`.";
            case ENGINE -> "An engine runs the passes over the rows. It goes in `engine`.";
            case METRIC -> "A metric adds figures to a run's result. It goes in `metrics`.";
            case CLUSTERER -> "A clusterer groups the trained codes. It goes in `clusters`.";
            case EXPORTER -> "An exporter writes a codebook for another program. `fmc export --format` names it.";
            case WRITER ->
                "A writer puts the result of `encode`, `decode` or `sample` in a file. Their `--format` names it.";
        };
    }

    private void table(SchemaPart object, List<String> leftOut) {
        if (!leftOut.containsAll(object.keys().keySet())) {
            paragraph("| key | value | default | meaning |\n|---|---|---|---|");
            rows("", object, leftOut);
        }
    }

    /** The keys of an inner object follow it, unless an earlier key of the same object took the same ones. */
    private void rows(String prefix, SchemaPart object, List<String> leftOut) {
        Map<JsonElement, String> listed = new HashMap<>();
        Map<String, SchemaPart> keys = object.keys();
        leftOut.forEach(keys::remove);
        keys.forEach((key, value) -> {
            String path = prefix + key;
            SchemaPart inner = value.object().orElse(null);
            String like = inner == null ? null : listed.putIfAbsent(inner.json().get("properties"), path);
            JsonElement otherwise = value.json().get("default");
            row(
                    "`" + path + "`",
                    like == null ? value.words() : "as `" + like + "`",
                    otherwise != null ? "`" + otherwise + "`" : object.requires(key) ? "required" : "",
                    plain(value.text("description")));
            if (inner != null && like == null) {
                rows(path + (value.words().startsWith("list") ? ".N." : "."), inner, List.of());
            }
        });
    }

    private void row(String... cells) {
        List<String> safe = new ArrayList<>();
        for (String cell : cells) {
            safe.add(cell.replace("|", "\\|"));
        }
        page.append("| ").append(String.join(" | ", safe)).append(" |\n");
    }

    private void paragraph(String text) {
        page.append('\n').append(text).append('\n');
    }

    /** A description is plain text, in which Markdown must see no mark-up. */
    private static String plain(String text) {
        return text.replaceAll("[\\\\*_`]|<(?=\\S)|](?=\\()", "\\\\$0").replace('\n', ' ');
    }

    /** The long forms of a definition's stages, in the order of {@link #ofKind}. */
    private List<SchemaPart> objects(String definition) {
        return definitions.at(definition).choices().stream()
                .filter(choice -> choice.json().has("properties"))
                .toList();
    }

    private List<StageInfo> ofKind(Kind kind) {
        return stages.stream().filter(stage -> stage.kind() == kind).toList();
    }
}
