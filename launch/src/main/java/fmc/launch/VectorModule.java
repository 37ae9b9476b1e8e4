package fmc.launch;

/** The JDK's Vector API. Asking for it with {@code --add-modules} would print a warning at every start. */
final class VectorModule {
    static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** Loads the module through the JDK's internals, which the launcher's manifest opens, and tells if that worked. */
    static boolean load() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return true;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
            return true;
        } catch (ReflectiveOperationException e) {
            System.err.println("fmc: no SIMD, so training is slower; start Java with --add-modules=" + NAME);
            return false;
        }
    }
}
