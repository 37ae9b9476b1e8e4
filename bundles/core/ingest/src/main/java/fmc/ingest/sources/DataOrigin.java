package fmc.ingest.sources;

import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import fmc.config.binding.DataSettings;
import fmc.formats.sheet.SeriesSource;
import fmc.ingest.table.TrainedColumns;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that another process needs to open a data set's files as this one did.
 *
 * @param files the shortest names that tell the files apart
 * @param model the columns to look for, if the files are new data for a model
 */
public record DataOrigin(
        List<Source> sources,
        long seed,
        Cleaning cleaning,
        List<Path> paths,
        List<String> files,
        List<Transform> transforms,
        @Nullable TrainedColumns model) {
    public static DataOrigin of(
            DataSettings data, long seed, List<Transform> transforms, @Nullable TrainedColumns model) {
        Cleaning given = data.checks().cleaning();
        Cleaning cleaning = new Cleaning(given.missing(), given.totals(), model != null);
        return new DataOrigin(data.sources(), seed, cleaning, data.files(), names(data.files()), transforms, model);
    }

    /** A sheet for each file, or one for all the files of a series. */
    public List<Sheet> open() {
        if (sources.stream().allMatch(SeriesSource.class::isInstance)) {
            return List.of(((SeriesSource) sources.get(0)).openAll(sources, files));
        }
        return EmptySheet.openAll(sources, source -> source.open(seed, cleaning));
    }

    private static List<String> names(List<Path> paths) {
        List<String> names = List.of();
        for (int depth = 1; new HashSet<>(names).size() < paths.size(); depth++) {
            int kept = depth;
            names = paths.stream()
                    .map(path -> kept > path.getNameCount()
                            ? path
                            : path.subpath(path.getNameCount() - kept, path.getNameCount()))
                    .map(Path::toString)
                    .toList();
        }
        return names;
    }
}
