package fmc.cli;

import fmc.api.InputException;
import fmc.cli.shared.Failures;
import fmc.plugins.Plugin;
import fmc.plugins.Plugins;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Runs one command with the plug-ins loaded: once, or under {@code --watch} after every change. */
final class PluginScope implements CommandLine.IExecutionStrategy {
    private static final String OPTION = "--plugins";

    private final Plugins plugins;
    private final List<Path> places = new ArrayList<>();

    PluginScope(Plugins plugins) {
        this.plugins = plugins;
    }

    /** The option that every command takes. */
    static OptionSpec option() {
        return OptionSpec.builder(OPTION)
                .type(List.class)
                .auxiliaryTypes(Path.class)
                .paramLabel("DIR")
                .description("Also load the plug-ins in this folder, or this jar.")
                .build();
    }

    Plugins plugins() {
        return plugins;
    }

    /** The places that the command line names. */
    List<Path> places() {
        return List.copyOf(places);
    }

    /** The command's plug-ins, and those of some further places. */
    Plugins.Loaded load(Path... more) {
        List<Path> all = new ArrayList<>(places);
        all.addAll(List.of(more));
        return plugins.load(all);
    }

    @Override
    public int execute(ParseResult parsed) {
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        ParseResult last = parsed;
        for (ParseResult level = parsed; level != null; level = level.subcommand()) {
            places.addAll(level.matchedOptionValue(OPTION, List.<Path>of()));
            last = level;
        }
        PrintWriter err = last.commandSpec().commandLine().getErr();
        if (last.commandSpec().userObject() instanceof RunCommand run && run.watch) {
            return new Watcher(run.files, () -> plugins.scan(places), err).repeat(() -> executeOnce(parsed, err));
        }
        return executeOnce(parsed, err);
    }

    private int executeOnce(ParseResult parsed, PrintWriter err) {
        try (Plugins.Loaded loaded = load()) {
            for (Plugin plugin : loaded.plugins()) {
                Failures.warn(plugin.warnings(), err);
            }
            if (parsed.hasSubcommand() && parsed.subcommand().commandSpec().userObject() instanceof ServeCommand) {
                // A server loads the plug-ins for each run, so it must not keep replaced ones installed.
                loaded.close();
            }
            return new CommandLine.RunLast().execute(parsed);
        } catch (CommandLine.ExecutionException e) {
            return Failures.report(Objects.requireNonNullElse(e.getCause(), e), err);
        } catch (InputException e) {
            return Failures.report(e, err);
        }
    }
}
