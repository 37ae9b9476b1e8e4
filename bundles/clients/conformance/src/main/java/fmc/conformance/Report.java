package fmc.conformance;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the kit found out about one stage. */
public record Report(List<Finding> findings) {
    /**
     * One check.
     *
     * @param promise what should hold
     * @param fault how it failed, or null if it holds
     */
    public record Finding(String promise, @Nullable String fault) {
        @Override
        public String toString() {
            return fault == null ? "ok      " + promise : "FAILED  " + promise + ": " + fault;
        }
    }

    public List<Finding> failures() {
        return findings.stream().filter(finding -> finding.fault() != null).toList();
    }

    public boolean passed() {
        return failures().isEmpty();
    }

    /** Throws an {@link AssertionError} that lists the failures, if there are any. */
    public void assertPassed() {
        if (!passed()) {
            throw new AssertionError(new Report(failures()).toString());
        }
    }

    @Override
    public String toString() {
        return findings.stream().map(Finding::toString).collect(Collectors.joining("\n"));
    }
}
