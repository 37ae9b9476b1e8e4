package fmc.cli.shared;

import fmc.api.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Exit statuses, and the one message that goes with each failure. */
public final class Failures {
    public static final int OTHER = 1;
    public static final int BAD_INPUT = 2;
    static final int CLAIM_FAILED = 3;

    private Failures() {}

    /** Does some work on an experiment. If it is one of several, an error starts with the name of its file. */
    public static <T> T in(Path file, boolean several, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw several ? new InputException(file.toString(), String.valueOf(e.getMessage())) : e;
        }
    }

    public static void warn(List<String> warnings, PrintWriter err) {
        warnings.forEach(warning -> err.println("warning: " + TerminalText.printable(warning)));
    }

    /** Prints a failure, and returns its exit status. Only a bug gets a stack trace. */
    public static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof InputException) {
            err.println("fmc: " + TerminalText.printable(failure.getMessage()));
            return BAD_INPUT;
        } else if (failure instanceof UncheckedIOException) {
            err.println("fmc: " + failure.getMessage());
        } else if (failure instanceof IOException) {
            err.println("fmc: cannot read or write a file: " + failure);
        } else if (failure instanceof OutOfMemoryError exhausted) {
            throw exhausted;
        } else {
            err.println("fmc: this is a fault in fmc or in a plug-in, not in your input:");
            failure.printStackTrace(err);
        }
        return OTHER;
    }
}
