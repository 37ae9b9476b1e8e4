package fmc.launch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * The JDK's Vector API. Asking for it with {@code --add-modules} would print a warning at every start, and would burden
 * every program that embeds fmc, so this loads it through the JDK's internals.
 */
final class VectorModule {
    static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** Loads the module, and tells if that worked. */
    static synchronized boolean load() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return true;
        }
        try {
            Class<?> modules = Class.forName("jdk.internal.module.Modules");
            // The launcher's manifest exports that package, but only under "java -jar".
            if (modules.getModule().isExported(modules.getPackageName(), VectorModule.class.getModule())) {
                modules.getMethod("loadModule", String.class).invoke(null, NAME);
            } else {
                trustedLookup()
                        .findStatic(modules, "loadModule", MethodType.methodType(Module.class, String.class))
                        .invoke(NAME);
            }
            return true;
        } catch (Throwable e) {
            System.err.println("fmc: no SIMD, so training is slower; start Java with --add-modules=" + NAME);
            return false;
        }
    }

    private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Field lookup = MethodHandles.lookup().getClass().getDeclaredField("IMPL_LOOKUP");
        Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup);
        Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
        return (MethodHandles.Lookup)
                type.getMethod("getObject", Object.class, long.class).invoke(unsafe, base, offset);
    }
}
