package fmc.cli.shared;

import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.run.RunStep;
import fmc.api.train.Progress;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows jobs to the user: progress and notes on standard error, and results on standard output. */
public final class Terminal implements Listener {
    private static final String REPORT = "report.html";

    private final PrintWriter out;
    private final PrintWriter err;
    private final Runnable onSave;
    private final ProgressBar bar;
    private final Set<String> printed = new HashSet<>();
    private boolean several;
    private int claims;
    private int failed;

    public Terminal(PrintWriter out, PrintWriter err) {
        this(out, err, () -> {});
    }

    public Terminal(PrintWriter out, PrintWriter err, Runnable onSave) {
        this.onSave = onSave;
        this.out = out;
        this.err = err;
        bar = new ProgressBar(err);
    }

    @Override
    public void started(String run, int index, int count) {
        several = count > 1;
        bar.start(several ? "run " + (index + 1) + "/" + count + " " : "");
    }

    @Override
    public void progressed(Progress progress) {
        bar.show(progress.done(), progress.total());
    }

    @Override
    public void entered(RunStep step) {
        bar.show(step);
    }

    @Override
    public void saved() {
        onSave.run();
    }

    /** Prints each note once. Of a sweep, only the first few are printed; the rest are in the results. */
    @Override
    public void note(String note) {
        if (printed.add(note) && (!several || printed.size() <= 5)) {
            bar.clear();
            err.println("note: " + TerminalText.printable(note));
        }
    }

    /** Runs a job, and sums it up. */
    public Outcome run(Job job, Path folder, Job.Reuse reuse) {
        Outcome outcome;
        try {
            outcome = job.run(folder, reuse, this);
        } finally {
            bar.clear();
            several = false;
            printed.clear();
        }
        Outcome.Result first = outcome.runs().get(0);
        String time = TerminalText.duration(
                outcome.runs().stream().mapToDouble(Outcome.Result::seconds).sum());
        if (first.name().isEmpty()) {
            out.println(folder + ": " + first.rows() + " rows of " + first.columns() + " columns in " + time);
            summarise(first);
        } else {
            out.println(folder + ": " + outcome.runs().size() + " runs in " + time + "; every metric is in sweep.csv");
            outcome.runs().forEach(this::summariseInOneLine);
        }
        outcome.verdicts().forEach(this::show);
        Path report = folder.resolve(REPORT);
        out.println(TerminalText.printable(
                Files.exists(report)
                        ? "The charts and the other metrics are in " + report
                        : "Every metric is in " + folder.resolve("result.json")));
        return outcome;
    }

    /** A line for each figure: its name in result.json, its value, and its meaning. */
    private void summarise(Outcome.Result run) {
        Set<String> names = run.summary().keySet();
        int nameWidth = names.stream().mapToInt(String::length).max().orElse(0);
        int valueWidth =
                names.stream().mapToInt(name -> value(run, name).length()).max().orElse(0);
        run.summary()
                .forEach((name, words) -> out.println(TerminalText.printable("  " + TerminalText.padded(name, nameWidth)
                        + "  " + TerminalText.padded(value(run, name), valueWidth) + "  " + words)));
    }

    private static String value(Outcome.Result run, String metric) {
        return TerminalText.number(run.metrics().getOrDefault(metric, Double.NaN));
    }

    private void summariseInOneLine(Outcome.Result run) {
        String figures = run.summary().keySet().stream()
                .limit(2)
                .map(name -> name + " " + value(run, name))
                .collect(Collectors.joining(", "));
        out.println("  " + TerminalText.printable(run.name()) + ": " + figures);
    }

    private void show(Outcome.Verdict verdict) {
        claims++;
        failed += verdict.holds() ? 0 : 1;
        out.println(TerminalText.printable((verdict.holds() ? "  holds   " : "  FAILS   ") + verdict.claim()
                + (verdict.run().isEmpty() ? "" : " [" + verdict.run() + "]") + "\n          " + verdict.metric()
                + ": expected " + verdict.expected() + ", measured " + TerminalText.number(verdict.measured())));
    }

    /** Counts the claims of all the jobs, and gives the exit status. */
    public int conclude() {
        if (claims > 0) {
            out.println((claims - failed) + " of " + claims + " claims hold");
        }
        return failed > 0 ? Failures.CLAIM_FAILED : 0;
    }
}
