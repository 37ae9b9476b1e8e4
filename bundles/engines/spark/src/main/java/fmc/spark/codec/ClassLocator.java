package fmc.spark.codec;

import fmc.api.data.Recipe;
import fmc.plugins.BundleOrigin;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Finds a class in another process by its bundle's name and version. */
final class ClassLocator {
    private final @Nullable BundleContext context;
    private final Map<String, Class<?>> found = new ConcurrentHashMap<>();

    ClassLocator(@Nullable BundleContext context) {
        this.context = context;
    }

    /** The name and version of a class's bundle; empty for the JDK's classes and the API's. */
    static String home(Class<?> type) {
        Bundle bundle = FrameworkUtil.getBundle(type);
        return bundle == null || bundle.getBundleId() == 0 ? "" : BundleOrigin.identity(bundle);
    }

    Class<?> find(String home, String name) throws ClassNotFoundException {
        String key = home + " " + name;
        Class<?> type = found.get(key);
        if (type == null) {
            type = load(home, name);
            found.put(key, type);
        }
        return type;
    }

    private Class<?> load(String home, String name) throws ClassNotFoundException {
        if (home.isEmpty() || context == null) {
            Class<?> primitive = Stream.of(
                            boolean.class,
                            byte.class,
                            char.class,
                            short.class,
                            int.class,
                            long.class,
                            float.class,
                            double.class)
                    .filter(type -> type.getName().equals(name))
                    .findFirst()
                    .orElse(null);
            return primitive != null ? primitive : Class.forName(name, false, Recipe.class.getClassLoader());
        }
        for (Bundle bundle : context.getBundles()) {
            if (BundleOrigin.identity(bundle).equals(home)) {
                return bundle.loadClass(name);
            }
        }
        throw new ClassNotFoundException(name + " of the bundle " + home);
    }
}
