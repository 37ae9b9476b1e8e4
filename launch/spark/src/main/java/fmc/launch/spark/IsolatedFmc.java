package fmc.launch.spark;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A running fmc, in a class loader that sees none of Spark's libraries. */
final class IsolatedFmc {
    private final ClassLoader loader;
    private final Object fmc;

    IsolatedFmc(Path home, Map<String, String> properties) {
        try {
            loader = new URLClassLoader(
                    new URL[] {home.resolve("lib/fmc.jar").toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
        fmc = call(() -> loader.loadClass("fmc.launch.Fmc")
                .getMethod("start", Path.class, Map.class)
                .invoke(null, home, properties));
    }

    int run(String[] arguments) {
        return (Integer)
                call(() -> fmc.getClass().getMethod("run", String[].class).invoke(fmc, (Object) arguments));
    }

    /** Offers the bundles a function, in a role. */
    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary.
    void offer(String role, Function<List<?>, ?> service) {
        call(() -> contract()
                .getMethod("registerService", String.class, Object.class, Dictionary.class)
                .invoke(context(), Function.class.getName(), service, new Hashtable<>(Map.of("fmc.spark", role))));
    }

    /** The function that a bundle offers in a role. */
    @SuppressWarnings("unchecked")
    Function<List<?>, byte[]> find(String role) {
        return (Function<List<?>, byte[]>) call(() -> {
            Object[] references = (Object[]) contract()
                    .getMethod("getServiceReferences", String.class, String.class)
                    .invoke(context(), Function.class.getName(), "(fmc.spark=" + role + ")");
            return contract()
                    .getMethod("getService", loader.loadClass("org.osgi.framework.ServiceReference"))
                    .invoke(context(), references[0]);
        });
    }

    private Class<?> contract() throws ClassNotFoundException {
        return loader.loadClass("org.osgi.framework.BundleContext");
    }

    private Object context() throws ReflectiveOperationException {
        return fmc.getClass().getMethod("context").invoke(fmc);
    }

    private interface Reflection {
        Object get() throws ReflectiveOperationException;
    }

    private Object call(Reflection reflection) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return reflection.get();
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(String.valueOf(e.getCause()), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot start fmc: " + e, e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
