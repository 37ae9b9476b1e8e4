package fmc.experiment.files;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Recipe;
import fmc.api.data.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A result in parts, each written by the process that holds its rows. They go into a folder beside the target, which
 * takes the target's name once all are there.
 */
public final class PartFolder {
    /** Hadoop's and Spark's sign that a folder is whole. */
    private static final String WHOLE = "_SUCCESS";

    private static final String OWN = "part-\\d{5,}\\.csv|" + WHOLE;

    private PartFolder() {}

    /** The folder must be new, empty, or an earlier result in parts. */
    public static void write(
            Path folder, List<Path> inputs, Store rows, Recipe<Function<List<Block>, Content>> content) {
        Path target = folder.toAbsolutePath();
        List<Path> litter = new ArrayList<>();
        try {
            check(folder, inputs);
            target = Files.exists(target) ? target.toRealPath() : target.normalize();
            Path staging = Files.createDirectories(target.resolveSibling(WholeFiles.partialName()));
            litter.add(staging);
            List<String> parts = rows.parts(() -> {
                Function<List<Block>, Content> made = content.make();
                return blocks -> writePart(staging, folder, made.apply(blocks));
            });
            for (int p = 0; p < parts.size(); p++) {
                Files.move(
                        staging.resolve(parts.get(p)), staging.resolve(String.format(Locale.ROOT, "part-%05d.csv", p)));
            }
            // What a lost executor had begun.
            files(staging).stream()
                    .filter(file -> !isOwn(file))
                    .forEach(file -> file.toFile().delete());
            Files.createFile(staging.resolve(WHOLE));
            check(folder, inputs);
            if (Files.exists(target)) {
                Path old = Files.move(
                        target, target.resolveSibling(WholeFiles.partialName()), StandardCopyOption.ATOMIC_MOVE);
                Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
                litter.add(old);
            } else {
                Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw WholeFiles.failure(folder, e);
        } finally {
            for (Path gone : litter) {
                files(gone).forEach(file -> file.toFile().delete());
                gone.toFile().delete();
            }
        }
    }

    private static void check(Path folder, List<Path> inputs) {
        List<Path> files = files(folder);
        boolean earlier = files.stream().allMatch(PartFolder::isOwn) && Files.exists(folder.resolve(WHOLE));
        if (Files.exists(folder) && !(Files.isDirectory(folder) && (files.isEmpty() || earlier))) {
            throw new InputException(
                    folder.toString(),
                    "is in the way: a cluster writes a folder of parts, and replaces only such a folder; give a new name");
        }
        files.forEach(file -> WholeFiles.refuseInputs(file, inputs));
    }

    private static boolean isOwn(Path file) {
        return String.valueOf(file.getFileName()).matches(OWN);
    }

    private static List<Path> files(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Stream.of(names).map(folder::resolve).toList();
    }

    /** Each attempt has a file of its own, whose name it gives back. */
    private static String writePart(Path staging, Path folder, Content content) {
        if (!Files.isDirectory(staging)) {
            throw new InputException(
                    folder.toString(),
                    "is not in a place that the executors see; write to a file system that they share with this machine");
        }
        String name = WholeFiles.partialName();
        try {
            WholeFiles.fill(staging.resolve(name), null, content);
        } catch (IOException e) {
            throw WholeFiles.failure(folder, e);
        }
        return name;
    }
}
