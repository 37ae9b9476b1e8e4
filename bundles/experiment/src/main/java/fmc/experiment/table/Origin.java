package fmc.experiment.table;

import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import fmc.experiment.binding.Data;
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
record Origin(
        List<Source> sources,
        long seed,
        Cleaning cleaning,
        List<Path> paths,
        List<String> files,
        List<Transform> transforms,
        @Nullable Layout model) {
    static Origin of(Data data, long seed, List<Transform> transforms, @Nullable Layout model) {
        return new Origin(
                data.sources(), seed, data.checks().cleaning(), data.files(), names(data.files()), transforms, model);
    }

    List<Sheet> open() {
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
