package fmc.cli;

import fmc.api.run.Workbench;
import fmc.plugins.Plugins;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.function.ToIntFunction;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The service that the launcher calls with a command line. It connects {@link FmcCommand} to the framework. */
@Component(service = ToIntFunction.class, property = "fmc.main=true")
public final class CommandLineService implements ToIntFunction<String[]> {
    private final BundleContext context;
    private final Workbench workbench;
    private final Plugins plugins;

    @Activate
    public CommandLineService(BundleContext context, @Reference Workbench workbench, @Reference Plugins plugins) {
        this.plugins = plugins;
        this.context = context;
        this.workbench = workbench;
        // Picocli would otherwise load converters for types that no option has, and look for Groovy.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }

    @Override
    public int applyAsInt(String[] arguments) {
        // The launcher says when the process is fmc's own. A program that embeds fmc may have replaced System.out.
        boolean ownProcess = Boolean.parseBoolean(context.getProperty("fmc.process"));
        OutputStream out = ownProcess ? new FileOutputStream(FileDescriptor.out) : System.out;
        try (LazyBundles optional = new LazyBundles(context)) {
            String version = context.getBundle().getVersion().toString();
            return new FmcCommand(workbench, plugins, optional, version, out, System.err).run(arguments);
        }
    }
}
