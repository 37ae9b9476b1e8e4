package fmc.cli;

import fmc.api.InputException;
import fmc.api.run.Workbench;
import fmc.contracts.server.Server;
import fmc.plugins.Toolkit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;

/** The subcommands, made on demand. */
final class Subcommands implements AutoCloseable {

    static final List<String> NAMES = List.of(
            "train",
            "run",
            "encode",
            "decode",
            "evaluate",
            "sample",
            "export",
            "report",
            "validate",
            "schema",
            "stages",
            "reference",
            "plugin",
            "serve",
            CompletionCommand.NAME);

    private final BundleContext context;
    private final Workbench workbench;
    private final PluginScope scope;

    private final List<Runnable> releases = new ArrayList<>();

    Subcommands(BundleContext context, Workbench workbench, PluginScope scope) {
        this.scope = scope;
        this.context = context;
        this.workbench = workbench;
    }

    Object make(String name) {
        return switch (name) {
            case "train" -> new TrainCommand(workbench);
            case "run" -> new RunCommand(workbench);
            case "encode" -> new EncodeCommand(workbench);
            case "decode" -> new DecodeCommand(workbench);
            case "evaluate" -> new EvaluateCommand(workbench);
            case "sample" -> new SampleCommand(workbench);
            case "export" -> new ExportCommand(workbench);
            case "report" -> new ReportCommand(workbench);
            case "validate" -> new ValidateCommand(workbench);
            case "schema" -> new SchemaCommand(workbench);
            case "stages" -> new StagesCommand(workbench);
            case "reference" -> new ReferenceCommand(workbench);
            case CompletionCommand.NAME -> new CompletionCommand();
            case "plugin" ->
                new PluginCommand(workbench, scope, () -> started(Toolkit.BUNDLE_SET, Toolkit.class, "fmc.builder"));
            case "serve" -> new ServeCommand(scope, () -> started(Server.BUNDLE_SET, Server.class, "fmc.workbench"));
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Asks the launcher, if there is one, to start a set of bundles, and gives the service that one of them provides. */
    @SuppressWarnings("unchecked")
    private <T> T started(String set, Class<T> service, String bundle) {
        for (var sets : references(Consumer.class, "(fmc.bundle.sets=true)")) {
            borrow(context.getServiceObjects(sets)).accept(set);
        }
        ServiceReference<T> reference = context.getServiceReference(service);
        if (reference == null) {
            throw new InputException("this command needs the bundle " + bundle + "; put it back, or build fmc again");
        }
        return borrow(context.getServiceObjects(reference));
    }

    private <T> Collection<ServiceReference<T>> references(Class<T> type, String filter) {
        try {
            return context.getServiceReferences(type, filter);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("the filter is fixed", e);
        }
    }

    private <T> T borrow(ServiceObjects<T> provider) {
        T service = provider.getService();
        releases.add(() -> provider.ungetService(service));
        return service;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
