package fmc.model.tables;

import com.google.gson.JsonElement;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.output.OutputTable;
import fmc.api.output.TableWriter;
import fmc.api.run.Output;
import fmc.config.binding.Binder;
import fmc.config.json.Json;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Stages;
import fmc.model.files.FileContent;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The writer for an output: the one that was asked for, or else the one that claims the file's extension, or else CSV.
 *
 * @param extension what a cluster's parts end in
 */
public record ChosenWriter(TableWriter writer, String extension) {
    private static final String DEFAULT = "csv";

    /** Names under which other programs would take a CSV for something else. */
    private static final Pattern NOT_CSV = Pattern.compile(
            "(?is).*\\.(np[yz]|parquet|pq|xls[xm]?|fcs|fvecs|arff|json|gz|zip|png|jpe?g|gif|bmp|tiff?|fmc)");

    /** {@code asked} is a writer's type, or a stage as JSON. The binder must be a new one. */
    public static ChosenWriter of(@Nullable String asked, Output to, Binder binder) {
        JsonElement stage = asked != null
                ? Json.typed(asked)
                : Json.of(to instanceof Output.ToFile named ? typeFor(named.file(), binder.stages()) : DEFAULT);
        TableWriter writer = binder.bind(TableWriter.class, stage, "format").value();
        StageEntry entry = binder.used().stream()
                .filter(used -> used.kind() == Kind.WRITER)
                .findFirst()
                .orElseThrow();
        return new ChosenWriter(writer, entry.extensions().stream().findFirst().orElse(entry.type()));
    }

    private static String typeFor(Path file, Stages stages) {
        Optional<String> claimed = stages.typeFor(Kind.WRITER, file);
        if (claimed.isEmpty() && NOT_CSV.matcher(file.toString()).matches()) {
            throw new InputException(
                    file.toString(),
                    "names a format that this command does not write; give --format, or end it in one of ."
                            + stages.extensions(Kind.WRITER).replace(", ", ", ."));
        }
        return claimed.orElse(DEFAULT);
    }

    public FileContent content(OutputTable table) {
        return out -> writer.write(table, out);
    }
}
