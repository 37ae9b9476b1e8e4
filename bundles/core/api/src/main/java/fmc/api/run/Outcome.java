package fmc.api.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a job found: each run's metrics, and whether the experiment's claims held. */
public record Outcome(List<Result> runs, List<Verdict> verdicts) {
    /** Whether every claim held. */
    public boolean holds() {
        return verdicts.stream().allMatch(Verdict::holds);
    }

    /**
     * One run.
     *
     * @param name its variant and swept values; empty if the job has no other run
     * @param seconds the time from reading the data to the metrics
     * @param summary the few metrics that matter for this kind of model, in order, each with its meaning in words
     */
    public record Result(
            String name,
            Path folder,
            long rows,
            int columns,
            Map<String, Double> metrics,
            double seconds,
            Map<String, String> summary) {
        /** One with no summary. */
        public Result(String name, Path folder, long rows, int columns, Map<String, Double> metrics, double seconds) {
            this(name, folder, rows, columns, metrics, seconds, Map.of());
        }
    }

    /**
     * One claim, tested on one run.
     *
     * @param expected in words, as in "at least 4.66"
     * @param measured NaN if the run has no such metric
     */
    public record Verdict(
            String claim, String run, String metric, String expected, double measured, boolean holds, Target target) {
        /** One with no bounds. */
        public Verdict(String claim, String run, String metric, String expected, double measured, boolean holds) {
            this(
                    claim,
                    run,
                    metric,
                    expected,
                    measured,
                    holds,
                    new Target(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, List.of()));
        }
    }

    /**
     * The values for which a claim holds. An open end is infinite, and an end that rests on a missing metric is NaN.
     *
     * @param references the other metrics that its ends are multiples of
     */
    public record Target(double least, double greatest, List<Reference> references) {}

    /**
     * A metric that a claim compares its own with.
     *
     * @param variant empty for the run that is tested
     */
    public record Reference(String metric, String variant, double value) {}
}
