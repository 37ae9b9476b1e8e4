package fmc.plugins;

import fmc.api.InputException;
import fmc.formats.writing.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** Puts jars into the user's plug-in folder, and takes them out. */
public record UserFolder(Plugins plugins) {
    /**
     * Copies in a jar, once it has been seen to start. It replaces the same version of its bundle, or a jar of its name
     * that does not run, and joins other versions.
     *
     * @param standIn whether its stages replace the built-in ones of the same names
     * @return the installed plug-in
     */
    public Plugin install(Path jar, boolean standIn) throws IOException {
        List<Plugin> before = installed();
        Bundle bundle;
        try (Plugins.Loaded trial = plugins.load(List.of(jar))) {
            bundle = trial.bundleOf(jar);
        }
        List<Path> replaced = before.stream()
                .filter(old -> old.bundle() == null
                        ? stem(old.jar()).equals(stem(jar))
                        : BundleOrigin.identity(old.bundle()).equals(BundleOrigin.identity(bundle)))
                .map(Plugin::jar)
                .toList();
        Path folder = root().resolve(standIn ? BundleOrigin.STAND_INS : "");
        String stem = stem(jar);
        Path target = folder.resolve(stem + ".jar");
        for (int copy = 1; Files.exists(target) && !replaced.contains(target); copy++) {
            target = folder.resolve(stem + "-" + bundle.getVersion() + (copy == 1 ? "" : "-" + copy) + ".jar");
        }
        replaced.forEach(OutputFiles::refuseReadOnly);
        byte[] bytes = Files.readAllBytes(jar);
        // An installed link is replaced itself, since it may lead to its author's own build.
        if (Files.isSymbolicLink(target)) {
            Files.delete(target);
        }
        write(target, bytes);
        for (Path old : replaced) {
            if (!old.equals(target)) {
                Files.delete(old);
            }
        }
        Path copied = target;
        return installed().stream()
                .filter(plugin -> plugin.jar().equals(copied))
                .findFirst()
                .orElseThrow();
    }

    /**
     * Deletes the jars that a name means: a jar's, a bundle's, or a stage's type.
     *
     * @param version only this one, or null for all
     */
    public List<Path> remove(String name, @Nullable String version) throws IOException {
        List<Plugin> all = installed();
        List<Plugin> chosen = all.stream()
                .filter(plugin -> isCalled(plugin, name))
                .filter(plugin -> version == null
                        || (plugin.bundle() != null
                                && plugin.bundle().getVersion().toString().equals(version)))
                .toList();
        if (chosen.isEmpty()) {
            throw new InputException("no plug-in in " + root() + " is called \"" + name + "\""
                    + (version == null ? "" : " with the version " + version) + "; \"fmc plugin list\" shows them");
        }
        List<String> bundles = chosen.stream()
                .map(Plugin::bundle)
                .filter(Objects::nonNull)
                .map(Bundle::getSymbolicName)
                .distinct()
                .toList();
        if (bundles.size() > 1) {
            throw new InputException(
                    "\"" + name + "\" could mean " + String.join(" or ", bundles) + "; give one of those");
        }
        for (Plugin plugin : chosen) {
            Files.delete(plugin.jar());
        }
        return chosen.stream().map(Plugin::jar).toList();
    }

    /** Writes a jar beside its place and then renames it, so that no watcher sees half of it. */
    public static void write(Path jar, byte[] bytes) throws IOException {
        OutputFiles.refuseReadOnly(jar);
        Path target = OutputFiles.followLinks(jar);
        if (OutputFiles.isStream(target)) {
            Files.write(target, bytes, StandardOpenOption.APPEND);
            return;
        }
        Path partial = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid());
        if (!Files.exists(target.resolveSibling(""))) {
            Files.createDirectories(target.resolveSibling(""));
        }
        try {
            OutputFiles.copyAccess(target, Files.write(partial, bytes));
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private Path root() {
        return plugins.userFolder().toAbsolutePath().normalize();
    }

    private List<Plugin> installed() {
        try (Plugins.Loaded loaded = plugins.load(List.of())) {
            return loaded.plugins();
        }
    }

    private static boolean isCalled(Plugin plugin, String name) {
        return stem(plugin.jar()).equals(stem(Path.of(name)))
                || (plugin.bundle() != null && plugin.bundle().getSymbolicName().equals(name))
                || plugin.offers().stream().anyMatch(offer -> offer.type().equals(name));
    }

    private static String stem(Path jar) {
        return String.valueOf(jar.getFileName()).replaceAll("^\\.+|\\.jar$", "");
    }
}
