package fmc.cli;

import fmc.cli.shared.SessionCommand;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** Picocli lists an enum's constants in capitals, but people type them in lower case. */
    private static final Pattern CHOICES = Pattern.compile("_args=\\([\"A-Z_ ]+\\)");

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine top = Objects.requireNonNull(spec).root().commandLine();
        String script = CHOICES.matcher(AutoComplete.bash(top.getCommandName(), top))
                .replaceAll(list -> Matcher.quoteReplacement(list.group().toLowerCase(Locale.ROOT)));
        top.getOut().append(script).flush();
        return 0;
    }
}
