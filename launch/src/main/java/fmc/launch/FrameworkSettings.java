package fmc.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import org.osgi.framework.Constants;

/** How Felix is configured. */
final class FrameworkSettings {
    private FrameworkSettings() {}

    static Map<String, String> of(Path home, Path cache) {
        Map<String, String> settings = new HashMap<>();
        settings.put("fmc.home", home.toAbsolutePath().toString());
        settings.put(Constants.FRAMEWORK_STORAGE, cache.toString());
        settings.put(
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                apiPackages(home.resolve("lib/fmc.api.jar")) + (VectorModule.load() ? "," + VectorModule.NAME : ""));
        // A plug-in's new jar runs beside its old one until no run holds the old one.
        settings.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
        // Bundles see nothing of the embedding program's class path, and leave its URL handlers alone.
        settings.put("felix.bootdelegation.implicit", "false");
        settings.put("felix.service.urlhandlers", "false");
        // The cache is private, and the bundles are too few to be worth resolving on several threads.
        settings.put("felix.cache.locking", "false");
        settings.put("felix.resolver.parallelism", "1");
        // Felix would log to standard output, which is for results. Its failures also arrive as exceptions.
        settings.put("felix.log.level", "0");
        // Nor does a component's failure earn a stack trace unasked: whoever needed the component reports it.
        settings.put("ds.log.enabled", System.getProperty("ds.log.enabled", "false"));
        return settings;
    }

    private static String apiPackages(Path api) {
        try (JarFile jar = new JarFile(api.toFile(), false)) {
            return jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
        } catch (IOException e) {
            throw new IllegalStateException("cannot read " + api, e);
        }
    }
}
