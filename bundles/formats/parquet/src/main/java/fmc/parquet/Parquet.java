package fmc.parquet;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import java.nio.file.Path;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a Parquet file, or a folder of them as one table. Lists of numbers, such as embeddings, become a column per element, and maps a column per key.")
public record Parquet(@Param("The file or folder") Path path) implements Source {
    @Override
    public Sheet open(long seed) {
        return open(seed, Cleaning.DEFAULT);
    }

    @Override
    public Sheet open(long seed, Cleaning cleaning) {
        return ParquetSheet.of(List.of(ParquetTable.at(path, cleaning.missing())))
                .get(0);
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "parquet",
            extensions = {"parquet", "pq"})
    public static final class Provider implements StageProvider {}
}
