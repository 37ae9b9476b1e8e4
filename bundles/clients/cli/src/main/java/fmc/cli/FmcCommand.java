package fmc.cli;

import fmc.api.run.Workbench;
import fmc.cli.shared.Failures;
import fmc.cli.shared.StandardOutput;
import fmc.plugins.Plugins;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code fmc} command. It builds only the subcommand that is called, and turns failures into exit statuses. */
@Command(
        name = "fmc",
        description = "A workbench for folded Markov chains: vector quantisers, self-organising maps and coupled maps.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  fmc train data.csv --out run",
            "  fmc encode run/model.fmc new.csv",
            "  fmc run experiment.json",
            "",
            "\"fmc COMMAND --help\" says more. Exit status: 0 done, 2 the input is at fault,",
            "3 a claim failed, 1 anything else."
        })
final class FmcCommand {
    private final Workbench workbench;
    private final Plugins plugins;
    private final OptionalServices optional;
    private final String version;
    private final OutputStream out;
    private final OutputStream err;

    FmcCommand(
            Workbench workbench,
            Plugins plugins,
            OptionalServices optional,
            String version,
            OutputStream out,
            OutputStream err) {
        this.workbench = workbench;
        this.plugins = plugins;
        this.optional = optional;
        this.version = version;
        this.out = out;
        this.err = err;
    }

    /** Runs a command line, and returns its exit status. */
    int run(String... given) {
        String[] arguments = withHelpAsOption(given);
        PluginScope scope = new PluginScope(plugins);
        Subcommands subcommands = new Subcommands(workbench, scope, optional, out);
        CommandLine top = new CommandLine(this);
        top.getCommandSpec()
                .mixinStandardHelpOptions(true)
                .addOption(PluginScope.option())
                .version("fmc " + version);
        boolean alone = Subcommands.NAMES.contains(arguments[0]) && !arguments[0].equals(CompletionCommand.NAME);
        for (String name : alone ? List.of(arguments[0]) : Subcommands.NAMES) {
            CommandLine command = new CommandLine(subcommands.make(name));
            addSharedOptions(command);
            top.addSubcommand(name, command);
        }
        StandardOutput output = new StandardOutput(out);
        int status = top.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(output, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(err, true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((fault, all) -> misused(fault))
                .setExecutionStrategy(scope)
                .execute(arguments);
        top.getOut().flush();
        IOException failureToReport = output.failureToReport();
        if (failureToReport == null) {
            return status;
        }
        top.getErr().println("fmc: the output could not be written: " + failureToReport.getMessage());
        return Failures.OTHER;
    }

    private static String[] withHelpAsOption(String[] arguments) {
        if (arguments.length > 0 && !arguments[0].equals("help")) {
            return arguments;
        }
        return Stream.concat(Arrays.stream(arguments).skip(1), Stream.of("--help"))
                .toArray(String[]::new);
    }

    private static void addSharedOptions(CommandLine command) {
        command.getCommandSpec().addOption(PluginScope.option());
        if (command.getCommandSpec().findOption("--help") == null) {
            command.getCommandSpec()
                    .addOption(CommandLine.Model.OptionSpec.builder("-h", "--help")
                            .usageHelp(true)
                            .description("Show this help.")
                            .build());
        }
        command.getCommandSpec().usageMessage().sortOptions(false);
        command.getSubcommands().values().forEach(FmcCommand::addSharedOptions);
    }

    private static int misused(CommandLine.ParameterException fault) {
        CommandLine command = fault.getCommandLine();
        command.getErr().println("fmc: " + fault.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(fault, command.getErr());
        command.getErr().println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
        return Failures.BAD_INPUT;
    }
}
