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
    public record Verdict(String claim, String run, String metric, String expected, double measured, boolean holds) {}
}
