package fmc.model.time;

import fmc.contracts.charts.TimeStatistics;
import java.util.Optional;

/** Counts spells and transitions, from rows that are given in order. */
final class SpellCounter {
    private final double step;
    private final long[] rows;
    private final long[] spells;
    private final long[] longest;
    private final long[][] transitions;
    private double lastTime = Double.NaN;
    private int lastGroup = -1;
    private long length;
    private long pairs;
    private long breaks;

    /** The rows that come at, or before, the time of the one before them. */
    private long unordered;

    /** The step is negative for rows that run back in time. */
    SpellCounter(int groups, double step) {
        this.step = step;
        rows = new long[groups];
        spells = new long[groups];
        longest = new long[groups];
        transitions = new long[groups][groups];
    }

    /** A row follows the last if it is nearer to one step after it than to none or two, so months of any length do. */
    void add(double time, int group) {
        double steps = (time - lastTime) / step;
        boolean follows = steps > 0.5 && steps < 1.5 && group >= 0 && lastGroup >= 0;
        if (!Double.isNaN(time) && !Double.isNaN(lastTime)) {
            pairs++;
            unordered += steps > 0.5 ? 0 : 1;
            breaks += follows ? 0 : 1;
        }
        if (follows) {
            transitions[step > 0 ? lastGroup : group][step > 0 ? group : lastGroup]++;
        }
        if (group >= 0 && !Double.isNaN(time)) {
            length = follows && group == lastGroup ? length + 1 : 1;
            rows[group]++;
            spells[group] += length == 1 ? 1 : 0;
            longest[group] = Math.max(longest[group], length);
        }
        lastTime = time;
        lastGroup = group;
    }

    /** Ends a spell, whatever the next row's time. */
    void interrupt() {
        lastGroup = -1;
    }

    /**
     * Empty unless the rows form a series, or a few one after another. In shuffled rows, and in those of several places
     * for each date, half or more do not come after the one before them.
     */
    Optional<TimeStatistics.Sequence> result(String stepInWords) {
        return 4 * unordered > pairs || pairs == 0
                ? Optional.empty()
                : Optional.of(new TimeStatistics.Sequence(stepInWords, breaks, rows, spells, longest, transitions));
    }
}
