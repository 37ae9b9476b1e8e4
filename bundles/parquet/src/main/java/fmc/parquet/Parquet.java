package fmc.parquet;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.DataFile;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a Parquet file. A column of equally long lists of numbers, such as embeddings, becomes one column per element.")
public record Parquet(@Param("The file") Path path) implements Source {
    @Override
    public Sheet open(long seed) {
        return ParquetSheet.of(new RowGroups(new DataFile(path)));
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "parquet",
            extensions = {"parquet", "pq"})
    public static final class Provider implements StageProvider {}
}
