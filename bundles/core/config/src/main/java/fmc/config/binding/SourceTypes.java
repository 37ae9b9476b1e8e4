package fmc.config.binding;

import fmc.api.InputException;
import fmc.api.Kind;
import fmc.config.registry.Stages;
import fmc.formats.files.Glob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The type of source that a path implies: by a file's ending, Parquet for a folder, and CSV for a pipe. */
public final class SourceTypes {
    private static final String OF_FOLDERS = "parquet";
    private static final String OF_PIPES = "csv";

    private SourceTypes() {}

    /** Empty for a file whose ending no source claims. */
    public static Optional<String> of(Path path, Stages stages) {
        if (Files.isDirectory(path)) {
            return Optional.of(OF_FOLDERS);
        }
        Optional<String> type = stages.typeFor(Kind.SOURCE, path);
        return type.isEmpty() && (path.toString().equals(Pipes.DASH) || Pipes.isPipe(path))
                ? Optional.of(OF_PIPES)
                : type;
    }

    /** The one type of all these paths. */
    static String common(List<Path> paths, Stages stages) {
        Set<String> types = new TreeSet<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                requireTable(path, stages);
            }
            types.add(of(path, stages)
                    .orElseThrow(() -> new InputException(
                            path.toString(),
                            "has no known extension; set data.type, or use one of " + stages.extensions(Kind.SOURCE))));
        }
        if (types.size() > 1) {
            throw new InputException(
                    "data.path", "mixes the formats " + String.join(" and ", types) + "; give files of one format");
        }
        return types.iterator().next();
    }

    /** Refuses a folder whose commonest kind of data is not Parquet, and offers a pattern for that kind. */
    private static void requireTable(Path folder, Stages stages) {
        List<Path> known = Glob.within(folder, path -> {}).stream()
                .filter(file -> stages.typeFor(Kind.SOURCE, file).isPresent())
                .toList();
        long parts = known.stream()
                .filter(file -> stages.typeFor(Kind.SOURCE, file).equals(Optional.of(OF_FOLDERS)))
                .count();
        if (2 * parts < known.size()) {
            Map<String, Long> patterns = known.stream()
                    .map(file -> (folder.equals(file.getParent()) ? "*" : "**")
                            + String.valueOf(file.getFileName()).replaceFirst(".*?(\\.[^.]*(\\.gz)?)$", "$1"))
                    .collect(Collectors.groupingBy(pattern -> pattern, TreeMap::new, Collectors.counting()));
            String commonest = patterns.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow()
                    .getKey();
            throw new InputException(
                    folder.toString(), "is a folder; give its files, as in " + new Glob(folder, List.of(commonest)));
        }
    }
}
