package fmc.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/**
 * Starts the bundles that a bndrun resolved to, by that bndrun's name. Bundles find this as a {@code Consumer} service
 * with the property {@code fmc.bundle.sets}, so a set that one command needs costs the others nothing.
 */
final class BundleSets implements Consumer<String> {
    private final Path folder;
    private final BundleContext context;
    private final Set<String> installed = new HashSet<>();

    BundleSets(Path folder, BundleContext context) {
        this.folder = folder;
        this.context = context;
    }

    @Override
    public synchronized void accept(String set) {
        File[] jars = folder.resolve(set).toFile().listFiles();
        if (jars == null) {
            throw new IllegalStateException("there is no folder " + folder.resolve(set));
        }
        Arrays.sort(jars);
        List<Bundle> bundles = new ArrayList<>();
        for (File jar : jars) {
            if (jar.getName().endsWith(".jar") && installed.add(jar.getName())) {
                try {
                    // "reference:" reads the jar where it lies, instead of copying it to the cache.
                    bundles.add(context.installBundle(
                            "reference:file:" + jar.getAbsolutePath().replace("%", "%25")));
                } catch (BundleException e) {
                    report(jar.getName(), e);
                }
            }
        }
        for (Bundle bundle : bundles) {
            try {
                bundle.start(Bundle.START_TRANSIENT);
            } catch (BundleException e) {
                report(bundle.getSymbolicName(), e);
            }
        }
    }

    private static void report(String bundle, BundleException e) {
        System.err.println("fmc: going on without " + bundle + ": " + e.getMessage());
    }
}
