package fmc.cli.shared;

import fmc.api.run.RunStep;
import java.io.Console;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** One line that shows the step of a run, and in training how long is left. It is drawn only on a terminal. */
final class ProgressBar {
    private static final int CELLS = 24;
    private static final long GAP_NANOS = 100_000_000L;

    private final PrintWriter err;
    private String title = "";
    private long firstDone = -1;
    private long firstTime;
    private long lastTime;
    private int drawn;
    private @Nullable Boolean terminal;

    ProgressBar(PrintWriter err) {
        this.err = err;
    }

    void start(String name) {
        title = name;
        firstDone = -1;
    }

    /** The first epoch also compiles the code, so the pace is taken from its end. */
    void show(long done, long total) {
        long now = System.nanoTime();
        if (firstDone < 0) {
            firstDone = done;
            firstTime = now;
            lastTime = now;
        } else if (now - lastTime >= GAP_NANOS && done > firstDone && onTerminal()) {
            lastTime = now;
            double left = (now - firstTime) / 1e9 / (double) (done - firstDone) * (double) (total - done);
            int full = (int) Math.min(CELLS, CELLS * done / total);
            draw("[" + "#".repeat(full) + ".".repeat(CELLS - full) + "] epoch " + done + "/" + total + ", "
                    + TerminalText.duration(left) + " left");
        }
    }

    void show(RunStep step) {
        if (onTerminal()) {
            draw(step.words() + " (step " + step.number() + " of " + RunStep.values().length + ")");
        }
    }

    private void draw(String text) {
        String line = title + text;
        err.append('\r').append(TerminalText.padded(line, drawn)).flush();
        drawn = line.length();
    }

    void clear() {
        if (drawn > 0) {
            err.append('\r').append(" ".repeat(drawn)).append('\r').flush();
            drawn = 0;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no other test, and Java 25 has gone back to it.
    private boolean onTerminal() {
        if (terminal == null) {
            Console console = System.console();
            terminal = console != null;
        }
        return terminal;
    }
}
