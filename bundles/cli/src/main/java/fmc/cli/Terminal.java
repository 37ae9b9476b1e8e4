package fmc.cli;

import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.train.Progress;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows jobs to the user: progress and notes on standard error, and results on standard output. */
final class Terminal implements Listener {
    private static final List<String> HEADLINES = List.of("distortion", "snr", "foldedDistortion", "meanSquaredError");

    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressBar bar;
    private final Set<String> said = new HashSet<>();
    private boolean several;
    private int claims;
    private int failed;

    Terminal(PrintWriter out, PrintWriter err) {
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

    /** Each note is said once. Those of a sweep's many runs stay in their results, bar the first few. */
    @Override
    public void note(String note) {
        if (said.add(note) && (!several || said.size() <= 5)) {
            bar.clear();
            err.println("note: " + Words.printable(note));
        }
    }

    /** Runs a job, and sums it up. */
    Outcome run(Job job, Path folder, Job.Reuse reuse) {
        Outcome outcome;
        Thread farewell = new Thread(() -> {
            err.println();
            err.println("fmc: stopped; the run is in " + Words.printable(folder.toString())
                    + ". To go on, repeat the command with --resume"
                    + (reuse == Job.Reuse.REPLACE ? " in place of --force" : ""));
            err.flush();
        });
        Runtime.getRuntime().addShutdownHook(farewell);
        try {
            outcome = job.run(folder, reuse, this);
        } finally {
            withdraw(farewell);
            bar.clear();
            several = false;
            said.clear();
        }
        Outcome.Result first = outcome.runs().get(0);
        String time = Words.duration(
                outcome.runs().stream().mapToDouble(Outcome.Result::seconds).sum());
        if (first.name().isEmpty()) {
            out.println(folder + ": " + first.rows() + " rows of " + first.columns() + " columns in " + time);
            int width = first.metrics().keySet().stream()
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            first.metrics()
                    .forEach((name, value) ->
                            out.println("  " + Words.padded(name, width) + "  " + Words.number(value)));
        } else {
            out.println(folder + ": " + outcome.runs().size() + " runs in " + time + "; every metric is in sweep.csv");
            outcome.runs().forEach(this::headline);
        }
        outcome.verdicts().forEach(this::show);
        return outcome;
    }

    private static void withdraw(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is stopping, so the hook is already at work.
        }
    }

    private void headline(Outcome.Result run) {
        String figures = HEADLINES.stream()
                .filter(run.metrics()::containsKey)
                .limit(2)
                .map(name -> name + " " + Words.number(run.metrics().getOrDefault(name, Double.NaN)))
                .collect(Collectors.joining(", "));
        out.println("  " + Words.printable(run.name()) + ": " + figures);
    }

    private void show(Outcome.Verdict verdict) {
        claims++;
        failed += verdict.holds() ? 0 : 1;
        out.println(Words.printable((verdict.holds() ? "  holds   " : "  FAILS   ") + verdict.claim()
                + (verdict.run().isEmpty() ? "" : " [" + verdict.run() + "]") + "\n          " + verdict.metric()
                + ": expected " + verdict.expected() + ", measured " + Words.number(verdict.measured())));
    }

    /** Counts the claims of all the jobs, and gives the exit status. */
    int conclude() {
        if (claims > 0) {
            out.println((claims - failed) + " of " + claims + " claims hold");
        }
        return failed > 0 ? Failures.CLAIM_FAILED : 0;
    }
}
