package fmc.workbench.work;

import fmc.api.train.Progress;
import fmc.api.train.State;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's states from evenly spaced epochs, so that one too quick to watch can still be played from its start. */
public final class EpochFrames {
    private static final int MOST_FRAMES = 40;

    /** Past this many numbers in all, only the latest state is kept. */
    private static final long MOST_NUMBERS = 8_000_000;

    private final Function<Progress, String> views;
    private final NavigableMap<Long, Progress> kept = new TreeMap<>();
    private @Nullable Progress latest;
    private long numbers;

    /**
     * The map after some epochs.
     *
     * @param views JSON for the charts
     */
    public record Frame(long done, long total, String views) {}

    EpochFrames(Function<Progress, String> views) {
        this.views = views;
    }

    @SuppressWarnings("ReturnValueIgnored")
    synchronized void offer(Progress progress) {
        if (latest == null) {
            // The first view samples the rows, which may be on a disk that is given up when the run ends.
            views.apply(progress);
        }
        latest = progress;
        boolean due = kept.isEmpty() || (progress.done() - kept.lastKey()) * MOST_FRAMES >= progress.total();
        if (due && numbers < MOST_NUMBERS) {
            kept.put(progress.done(), progress);
            State state = progress.current().state();
            numbers += Stream.concat(state.codebooks().stream(), state.learned().values().stream())
                    .mapToLong(matrix -> matrix.values().length)
                    .sum();
        }
    }

    /** The first frame after an epoch, if there is one yet. */
    @Nullable
    Frame after(long seen) {
        Progress next = next(seen);
        return next == null ? null : new Frame(next.done(), next.total(), views.apply(next));
    }

    private synchronized @Nullable Progress next(long seen) {
        Map.Entry<Long, Progress> entry = kept.higherEntry(seen);
        if (entry != null) {
            return entry.getValue();
        }
        return latest != null && latest.done() > seen ? latest : null;
    }
}
