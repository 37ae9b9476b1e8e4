package fmc.plugins;

import fmc.api.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * Installs and starts the plug-ins that are in folders. It loads copies of the jars, so that changing a folder cannot
 * harm a running bundle.
 */
@Component
public final class FolderPlugins implements Plugins {
    private final BundleContext context;
    private final ReplacedBundles replaced = new ReplacedBundles();
    private List<JarState> seen = List.of();
    private List<Plugin> plugins = List.of();

    /** The running bundles, each with the state that its jar had. */
    private final Map<Path, Running> running = new HashMap<>();

    private long serial;

    private record Running(JarState from, Bundle bundle) {}

    @Activate
    public FolderPlugins(BundleContext context) {
        this.context = context;
    }

    @Override
    public Path userFolder() {
        for (String named : Arrays.asList(context.getProperty("fmc.plugins"), System.getenv("FMC_PLUGINS"))) {
            if (named != null && !named.isEmpty()) {
                return Path.of(named);
            }
        }
        // The JDK ignores HOME, and may give "?" for an unknown user: neither may lead into the current folder.
        return Stream.of(System.getenv("HOME"), System.getProperty("user.home"))
                .filter(home -> home != null && Path.of(home).isAbsolute())
                .findFirst()
                .map(home -> Path.of(home, ".fmc", "plugins"))
                .orElse(Path.of("/.fmc/plugins"));
    }

    @Override
    public List<JarState> scan(List<Path> places) {
        List<JarState> jars = JarState.in(userFolder());
        for (Path place : places) {
            for (JarState jar : JarState.in(place)) {
                jars.removeIf(earlier -> earlier.jar().equals(jar.jar()));
                jars.add(jar);
            }
        }
        return jars;
    }

    @Override
    public synchronized Loaded load(List<Path> places) {
        for (Path place : places) {
            if (!Files.exists(place)) {
                throw new InputException(place.toString(), "does not exist; name a plug-in's jar, or a folder of them");
            }
        }
        List<JarState> jars = scan(places);
        if (!jars.equals(seen)) {
            plugins = synchronise(jars);
            seen = jars;
        }
        return new LoadedPlugins(plugins, replaced.hold());
    }

    /**
     * Brings the running bundles into step with the jars. Every changed jar is installed before any is started, since
     * one may import from another.
     */
    private List<Plugin> synchronise(List<JarState> jars) {
        Map<Path, String> problems = new HashMap<>();
        Map<JarState, Bundle> candidates = new LinkedHashMap<>();
        for (JarState jar : jars) {
            Running old = running.get(jar.jar());
            try {
                candidates.put(jar, old != null && old.from().equals(jar) ? old.bundle() : install(jar));
            } catch (InputException e) {
                problems.put(jar.jar(), e.problem());
            }
        }
        Map<String, Path> holders = new HashMap<>();
        Set<Path> wanted = new HashSet<>(problems.keySet());
        List<JarState> latestFirst = new ArrayList<>(candidates.keySet());
        Collections.reverse(latestFirst);
        for (JarState jar : latestFirst) {
            Bundle bundle = Objects.requireNonNull(candidates.get(jar));
            String identity = BundleOrigin.identity(bundle);
            Path holder = holders.get(identity);
            if (holder != null) {
                problems.put(
                        jar.jar(),
                        "is passed over for " + holder + ", which also holds " + identity
                                + "; remove one, or give it another Bundle-Version");
            } else {
                wanted.add(jar.jar());
                start(jar, bundle)
                        .ifPresentOrElse(
                                problem -> problems.put(jar.jar(), problem), () -> holders.put(identity, jar.jar()));
            }
            if (bundle.getState() != Bundle.ACTIVE) {
                ReplacedBundles.discard(bundle);
            }
        }
        for (Path jar : List.copyOf(running.keySet())) {
            if (!wanted.contains(jar)) {
                replaced.retire(Objects.requireNonNull(running.remove(jar)).bundle());
            }
        }
        return jars.stream()
                .map(JarState::jar)
                .map(jar -> new Plugin(
                        jar, running.containsKey(jar) ? running.get(jar).bundle() : null, problems.get(jar)))
                .toList();
    }

    private Bundle install(JarState jar) {
        Bundle bundle;
        try (InputStream bytes = Files.newInputStream(jar.jar())) {
            new JarFile(jar.jar().toFile()).close();
            bundle = context.installBundle(jar.origin().location(serial++, jar.jar()), bytes);
        } catch (IOException e) {
            throw new InputException(PluginDiagnosis.UNREADABLE);
        } catch (BundleException | RuntimeException e) {
            throw new InputException("is not a valid bundle (" + e.getMessage() + "); build it again");
        }
        Optional<String> fault = PluginDiagnosis.ofContents(bundle);
        if (fault.isPresent()) {
            ReplacedBundles.discard(bundle);
            throw new InputException(fault.get());
        }
        return bundle;
    }

    /** Starts a bundle, and stops the jar's old one only if the new one works. Returns the problem, if any. */
    private Optional<String> start(JarState jar, Bundle bundle) {
        try {
            bundle.start(Bundle.START_TRANSIENT);
        } catch (BundleException e) {
            FrameworkWiring wiring =
                    context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION).adapt(FrameworkWiring.class);
            return Optional.of(PluginDiagnosis.ofStart(bundle, e, wiring));
        }
        Running old = running.get(jar.jar());
        if (old != null && !old.bundle().equals(bundle)) {
            // Only a replacement is tried, since loading every stage would slow the start of every command.
            List<String> faults = faultsOf(bundle);
            if (!faults.isEmpty() && faultsOf(old.bundle()).isEmpty()) {
                ReplacedBundles.stop(bundle);
                return Optional.of("does not work: " + String.join(". Also, ", faults));
            }
            replaced.retire(old.bundle());
        }
        running.put(jar.jar(), new Running(jar, bundle));
        return Optional.empty();
    }

    @Override
    public List<String> faultsOf(Bundle bundle) {
        ServiceReference<StageTrial> trial = context.getServiceReference(StageTrial.class);
        return trial == null ? List.of() : context.getService(trial).faultsOf(bundle);
    }

    private final class LoadedPlugins implements Loaded {
        private final List<Plugin> held;
        private final long hold;

        LoadedPlugins(List<Plugin> held, long hold) {
            this.held = held;
            this.hold = hold;
        }

        @Override
        public List<Plugin> plugins() {
            return held;
        }

        @Override
        public void close() {
            synchronized (FolderPlugins.this) {
                replaced.release(hold);
            }
        }
    }
}
