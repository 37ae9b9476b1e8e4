package fmc.launch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.ToIntFunction;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** A program that knows only OSGi. It starts jars in the framework on its class path, and runs a command line there. */
final class StockFramework {
    private StockFramework() {}

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws Exception {
        Framework framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(Constants.FRAMEWORK_STORAGE, "storage"));
        framework.start();
        BundleContext context = framework.getBundleContext();
        List<Bundle> bundles = new ArrayList<>();
        for (String jar : Files.readAllLines(Path.of("jars"))) {
            bundles.add(context.installBundle(jar, Files.newInputStream(Path.of(jar))));
        }
        for (Bundle bundle : bundles) {
            bundle.start();
        }
        System.out.println(framework.getSymbolicName());
        ToIntFunction<String[]> main =
                context.getService(context.getServiceReferences(ToIntFunction.class, "(fmc.main=true)")
                        .iterator()
                        .next());
        System.exit(main.applyAsInt(arguments));
    }
}
