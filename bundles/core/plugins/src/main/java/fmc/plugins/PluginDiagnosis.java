package fmc.plugins;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** Writes the messages that say what is wrong with a plug-in, and how to mend it. */
final class PluginDiagnosis {
    static final String UNREADABLE = "is not a whole jar; if it is not still being written, build or copy it again";

    private static final String REBUILD = "build it with \"fmc plugin build\"";
    private static final Pattern PACKAGE = Pattern.compile("osgi\\.wiring\\.package=([^)]+)");
    private static final Pattern LEAST_VERSION = Pattern.compile("version>?=([\\d.]+)");

    private PluginDiagnosis() {}

    /** A fault that shows before the bundle starts. */
    static Optional<String> ofContents(Bundle bundle) {
        if (bundle.getSymbolicName() == null) {
            return Optional.of("is a plain jar, not a bundle; " + REBUILD
                    + ", or if it is a library, put it in a plug-in's lib folder");
        }
        if (bundle.getEntry("fmc/api/StageProvider.class") != null) {
            return Optional.of("holds its own copy of fmc's API; leave that out, or " + REBUILD);
        }
        return Optional.empty();
    }

    static String ofStart(Bundle bundle, BundleException failure, FrameworkWiring wiring) {
        if (failure.getType() == BundleException.ACTIVATOR_ERROR) {
            return "has an activator that failed with " + failure.getCause()
                    + "; mend the activator, or remove the jar";
        }
        for (BundleRequirement need : bundle.adapt(BundleRevision.class).getDeclaredRequirements(null)) {
            Map<String, String> directives = need.getDirectives();
            if (!directives.containsKey("resolution")
                    && directives.getOrDefault("effective", "resolve").equals("resolve")
                    && wiring.findProviders(need).isEmpty()) {
                return unmet(need.getNamespace(), directives.getOrDefault("filter", ""), wiring);
            }
        }
        return "cannot start (" + failure.getMessage() + "); " + REBUILD + ", or remove the jar";
    }

    /**
     * A warning for each stage type that another bundle also offers, unless this plug-in takes precedence or the other
     * is another version of it.
     */
    static List<String> clashes(Bundle plugin) {
        List<StageName> offers = StageName.of(plugin);
        if (offers.isEmpty()) {
            return List.of();
        }
        List<String> clashes = new ArrayList<>();
        BundleOrigin origin = BundleOrigin.of(plugin);
        for (Bundle other : plugin.getBundleContext().getBundles()) {
            boolean peer = BundleOrigin.of(other) == origin;
            if (peer
                    ? plugin.getSymbolicName().equals(other.getSymbolicName())
                    : origin == BundleOrigin.STAND_IN || BundleOrigin.of(other) == BundleOrigin.STAND_IN) {
                continue;
            }
            for (StageName theirs : StageName.of(other)) {
                if (offers.stream().anyMatch(theirs::hasNameOf)) {
                    clashes.add("offers the " + theirs + ", and so does " + BundleOrigin.describe(other)
                            + (peer ? "" : ", which wins")
                            + "; to use it, add \"bundle\": \"" + plugin.getSymbolicName() + "\" to the stage, or "
                            + (peer ? "remove the other" : "install it with --stand-in"));
                }
            }
        }
        return clashes;
    }

    private static String unmet(String namespace, String filter, FrameworkWiring wiring) {
        String version = find(LEAST_VERSION, filter);
        if (namespace.equals("osgi.ee")) {
            return "needs Java " + version + ", and this is "
                    + Runtime.version().feature() + "; set JAVA_HOME to a newer JDK, or " + REBUILD;
        }
        String name = find(PACKAGE, filter);
        if (name.isEmpty()) {
            return "requires " + filter + ", which nothing provides; add the bundle that does, or remove the jar";
        }
        for (BundleCapability export :
                wiring.getBundle().adapt(BundleRevision.class).getDeclaredCapabilities(namespace)) {
            if (name.equals(export.getAttributes().get(namespace))) {
                return "was built for version " + version + " of the API package " + name + ", and this fmc has "
                        + export.getAttributes().get("version") + "; " + REBUILD + " from this fmc";
            }
        }
        return "imports the package " + (name + " " + version).strip()
                + ", which nothing provides; put its library in the plug-in's lib folder and " + REBUILD;
    }

    private static String find(Pattern pattern, String filter) {
        Matcher matcher = pattern.matcher(filter);
        return matcher.find() ? matcher.group(1) : "";
    }
}
