package fmc.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = "Print a script that completes commands and options in bash and zsh.",
        footerHeading = SessionCommand.EXAMPLES,
        footer = "  source <(fmc completion)")
final class CompletionCommand implements Callable<Integer> {
    static final String NAME = "completion";

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine top = Objects.requireNonNull(spec).root().commandLine();
        top.getOut().append(AutoComplete.bash(top.getCommandName(), top)).flush();
        return 0;
    }
}
