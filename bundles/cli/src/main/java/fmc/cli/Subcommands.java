package fmc.cli;

import fmc.api.run.Workbench;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;

/**
 * The subcommands, made on demand. Another bundle adds one as a prototype-scoped {@code Callable<Integer>} service with
 * picocli's annotations and the property {@code fmc.command=NAME}.
 */
final class Subcommands implements AutoCloseable {
    private static final String PROPERTY = "fmc.command";
    private static final List<String> OWN =
            List.of("train", "run", "encode", "decode", "evaluate", "sample", "export", "validate", "schema", "stages");

    private final BundleContext context;
    private final Workbench workbench;
    private final Map<String, ServiceReference<?>> contributed = new TreeMap<>();
    private final List<Runnable> releases = new ArrayList<>();

    Subcommands(BundleContext context, Workbench workbench) {
        this.context = context;
        this.workbench = workbench;
        try {
            for (ServiceReference<?> reference : context.getServiceReferences(Callable.class, "(" + PROPERTY + "=*)")) {
                contributed.put(String.valueOf(reference.getProperty(PROPERTY)), reference);
            }
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("the filter is fixed", e);
        }
    }

    List<String> names() {
        return Stream.concat(OWN.stream(), contributed.keySet().stream())
                .distinct()
                .toList();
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
            case "validate" -> new ValidateCommand(workbench);
            case "schema" -> new SchemaCommand(workbench);
            case "stages" -> new StagesCommand(workbench);
            default -> borrow(context.getServiceObjects(Objects.requireNonNull(contributed.get(name))));
        };
    }

    private <T> T borrow(ServiceObjects<T> provider) {
        T command = provider.getService();
        releases.add(() -> provider.ungetService(command));
        return command;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
