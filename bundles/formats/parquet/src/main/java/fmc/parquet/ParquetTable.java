package fmc.parquet;

import fmc.api.InputException;
import fmc.formats.files.DataFile;
import fmc.formats.files.Glob;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What one path holds: a file, or the Parquet files in and below a folder. */
record ParquetTable(Path path, List<TablePart> parts, List<String> notes) {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** {@code missing} has the user's words for a gap among strings. */
    static ParquetTable at(Path path, List<String> missing) {
        if (!Files.isDirectory(path)) {
            return new ParquetTable(path, List.of(TablePart.of(path, missing)), List.of());
        }
        List<Path> files = Glob.within(path, file -> {});
        if (Stream.of("_delta_log", ".hoodie").map(path::resolve).anyMatch(Files::isDirectory)
                || files.stream().anyMatch(file -> file.toString().endsWith(".metadata.json"))) {
            throw new InputException(
                    path.toString(),
                    "is a Delta Lake, Hudi or Iceberg table, whose files keep rows that were deleted or replaced;"
                            + " write its present rows as plain Parquet");
        }
        List<TablePart> parts = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path file : files) {
            if (isPart(path.relativize(file), file)) {
                parts.add(TablePart.of(file, missing));
            } else {
                others.add(path.relativize(file));
            }
        }
        if (parts.isEmpty()) {
            throw new InputException(
                    path.toString(),
                    "is a folder with no Parquet file; name a file, or several with a pattern such as *.csv");
        }
        String passed = others.size() > 1 ? " and " + (others.size() - 1) + " more files are" : " is";
        return new ParquetTable(
                path,
                parts,
                others.stream()
                        .limit(1)
                        .map(other -> path.resolve(other) + passed + " not read as part of the Parquet table")
                        .toList());
    }

    /** As for Spark and pyarrow, an underscore hides a name. Hive's and Athena's parts have no ending. */
    private static boolean isPart(Path relative, Path file) {
        for (Path name : relative) {
            if (name.toString().startsWith("_") && !name.toString().contains("=")) {
                return false;
            }
        }
        return file.toString().matches("(?is).*\\.(parquet|pq)")
                || (file.toFile().length() > MAGIC.length
                        && Arrays.equals(
                                new DataFile(file).bytes(0, MAGIC.length).array(), MAGIC));
    }

    /** The folder that it is, or is in. */
    Path folder() {
        Path absolute = path.toAbsolutePath();
        return Files.isDirectory(absolute) ? absolute : absolute.resolveSibling("");
    }
}
