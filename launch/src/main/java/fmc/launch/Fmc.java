package fmc.launch;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;

/**
 * A running fmc. A program needs only {@code lib/fmc.jar} on its class path: it shares the {@code fmc.api} packages
 * with the bundles, and so can call their services.
 *
 * <pre>{@code
 * try (Fmc fmc = Fmc.start()) {
 *     Trainer trainer = fmc.service(Trainer.class);
 *     int status = fmc.run("train", "iris.csv");
 * }
 * }</pre>
 */
public final class Fmc implements AutoCloseable {
    private final Framework framework;
    private final BundleCache cache;

    private Fmc(Framework framework, BundleCache cache) {
        this.framework = framework;
        this.cache = cache;
    }

    /** Starts the build that this class was loaded from. */
    public static Fmc start() {
        return start(ownHome(), Map.of());
    }

    static Path ownHome() {
        try {
            Path jar = Path.of(Fmc.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return jar.resolve("../..").normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Starts a build.
     *
     * @param home the folder that holds {@code lib} and {@code bundles}
     * @param properties framework properties, such as {@code fmc.plugins} for the user's plug-in folder
     */
    public static Fmc start(Path home, Map<String, String> properties) {
        BundleCache cache = new BundleCache();
        Map<String, String> settings = FrameworkSettings.of(home, cache.folder());
        settings.putAll(properties);
        Fmc fmc = new Fmc(new FrameworkFactory().newFramework(settings), cache);
        try {
            fmc.framework.start();
            BundleSets sets = new BundleSets(home.resolve("bundles"), fmc.context());
            fmc.context()
                    .registerService(
                            Consumer.class, sets, FrameworkUtil.asDictionary(Map.of("fmc.bundle.sets", "true")));
            sets.accept("fmc");
            return fmc;
        } catch (BundleException | RuntimeException e) {
            fmc.close();
            throw new IllegalStateException("cannot start the bundles in " + home + ": " + e.getMessage(), e);
        }
    }

    /** The system bundle's context, for whatever else OSGi offers. */
    public BundleContext context() {
        return framework.getBundleContext();
    }

    /** The service with this interface. */
    public <S> S service(Class<S> type) {
        return service(type, "(objectClass=*)", type.getName());
    }

    /** Runs a command line, on this process's standard streams, and returns its exit status. */
    @SuppressWarnings("unchecked")
    public int run(String... arguments) {
        return service(ToIntFunction.class, "(fmc.main=true)", "the command line")
                .applyAsInt(arguments);
    }

    /** Starts the set of bundles that serves another language's package, and runs its client in place of the commands. */
    @SuppressWarnings("unchecked")
    int runClient(String name, String... arguments) {
        service(Consumer.class, "(fmc.bundle.sets=true)", "sets of bundles").accept(name);
        return service(ToIntFunction.class, "(fmc.client=" + name + ")", "the client " + name)
                .applyAsInt(arguments);
    }

    private <S> S service(Class<S> type, String filter, String name) {
        try {
            for (ServiceReference<S> reference : context().getServiceReferences(type, filter)) {
                S service = context().getService(reference);
                if (service != null) {
                    return service;
                }
            }
            throw new IllegalStateException("no running bundle provides " + name);
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(filter, e);
        }
    }

    /** Stops every bundle, and removes the bundle cache. */
    @Override
    public void close() {
        try (cache) {
            framework.stop();
            framework.waitForStop(0);
        } catch (BundleException e) {
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
