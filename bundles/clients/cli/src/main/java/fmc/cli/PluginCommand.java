package fmc.cli;

import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.cli.shared.Failures;
import fmc.cli.shared.SessionCommand;
import fmc.cli.shared.TerminalText;
import fmc.plugins.BundleOrigin;
import fmc.plugins.Plugin;
import fmc.plugins.Plugins;
import fmc.plugins.Toolkit;
import fmc.plugins.UserFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Write, check and install plug-ins. A plug-in is trusted code: it runs with all your rights.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = SessionCommand.EXAMPLES,
        footer = {
            "  fmc plugin new kernel cauchy --dir cauchy",
            "  fmc plugin build cauchy --out cauchy.jar",
            "  fmc plugin check cauchy.jar",
            "  fmc plugin install cauchy.jar",
            "  fmc run cauchy/experiment.json"
        })
final class PluginCommand {
    private final Workbench workbench;
    private final PluginScope scope;
    private final Supplier<Toolkit> toolkit;

    @Spec
    @Nullable
    CommandSpec spec;

    PluginCommand(Workbench workbench, PluginScope scope, Supplier<Toolkit> toolkit) {
        this.workbench = workbench;
        this.scope = scope;
        this.toolkit = toolkit;
    }

    @Command(name = "new", description = "Write a small working stage, an experiment that uses it, and a POM.")
    void scaffold(
            @Parameters(paramLabel = "KIND", description = "One of ${COMPLETION-CANDIDATES}, in either case.")
                    Kind kind,
            @Parameters(paramLabel = "TYPE", description = "The name that experiments will use.") String type,
            @Option(names = "--dir", paramLabel = "DIR", description = "The plug-in's folder; by default, TYPE.")
                    @Nullable
                    Path dir)
            throws IOException {
        toolkit.get().scaffold(kind, type, dir == null ? Path.of(type) : dir).forEach(out()::println);
    }

    @Command(description = "Compile a plug-in's folder into a bundle, embedding the jars in its lib folder.")
    void build(
            @Parameters(paramLabel = "DIR", description = "The plug-in's folder.") Path dir,
            @Option(
                            names = "--out",
                            paramLabel = "JAR",
                            description = "The bundle to write; by default, named after DIR, in the current folder.")
                    @Nullable
                    Path out)
            throws IOException {
        Path jar = out != null ? out : Path.of(dir.toAbsolutePath().normalize().getFileName() + ".jar");
        if (!jar.toString().endsWith(".jar") || Files.isDirectory(jar)) {
            throw new InputException(jar.toString(), "is not the name of a jar; give --out a file that ends in .jar");
        }
        UserFolder.write(jar, toolkit.get().build(dir));
        out().println(jar);
    }

    @Command(description = "Run the conformance kit on every stage of a bundle.")
    void check(
            @Parameters(paramLabel = "JAR", description = "A jar, or the name of an installed bundle.") String target,
            @Option(names = "--set", paramLabel = "TYPE.PARAMETER=VALUE", description = "Give a stage a parameter.")
                    @Nullable
                    List<String> settings) {
        PluginCheck check =
                new PluginCheck(workbench, toolkit.get(), Objects.requireNonNullElse(settings, List.of()), out());
        Path jar = Path.of(target);
        if (Files.isRegularFile(jar) || target.endsWith(".jar")) {
            try (Plugins.Loaded loaded = scope.load(jar)) {
                Bundle bundle = loaded.bundleOf(jar);
                check.run(target, bundle.getSymbolicName(), bundle.getVersion().toString());
            }
        } else {
            check.run(target, target, null);
        }
    }

    @Command(
            description =
                    "Copy a jar to your plug-in folder. It replaces the same version of its bundle, and joins others.")
    void install(
            @Parameters(paramLabel = "JAR", description = "The bundle.") Path jar,
            @Option(names = "--stand-in", description = "Let its stages replace built-in ones of the same names.")
                    boolean standIn)
            throws IOException {
        Plugin plugin = new UserFolder(scope.plugins()).install(jar, standIn);
        out().println("installed " + describe(plugin));
        PrintWriter err = Objects.requireNonNull(spec).commandLine().getErr();
        Failures.warn(plugin.warnings(), err);
        try (Session session = workbench.open()) {
            Failures.warn(session.brokenStages(), err);
        }
    }

    @Command(description = "Delete a plug-in from your plug-in folder.")
    void remove(
            @Parameters(paramLabel = "NAME", description = "Its jar's name, its bundle's, or a stage's type.")
                    String name,
            @Option(names = "--version", paramLabel = "V", description = "Only this version; all by default.") @Nullable
                    String version)
            throws IOException {
        new UserFolder(scope.plugins()).remove(name, version).forEach(jar -> out().println("removed " + jar));
    }

    @Command(description = "List the plug-ins, with their jars and their stages.")
    void list() {
        try (Plugins.Loaded loaded = scope.load()) {
            loaded.plugins().forEach(plugin -> out().println(describe(plugin)));
            if (loaded.plugins().isEmpty()) {
                out().println("no plug-ins in " + scope.plugins().userFolder());
            }
        }
    }

    private static String describe(Plugin plugin) {
        Bundle bundle = plugin.bundle();
        String offers = plugin.offers().stream().map(Object::toString).sorted().collect(Collectors.joining(", "));
        return TerminalText.printable(
                bundle == null
                        ? plugin.jar() + ": not running"
                        : BundleOrigin.describe(bundle) + ": " + (offers.isEmpty() ? "no stages" : offers));
    }

    private PrintWriter out() {
        return Objects.requireNonNull(spec).commandLine().getOut();
    }
}
