package fmc.workbench.work;

import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.train.Progress;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One experiment that was started from the browser. Its job's thread writes, and requests read. */
public final class BrowserJob implements Listener {
    private final int id;
    private final Experiment experiment;
    private Phase phase = Phase.WAITING;
    private boolean cancelled;
    private String run = "";
    private int index;
    private int count = 1;
    private double share;
    private String folder = "";
    private @Nullable JobError fault;
    private @Nullable EpochFrames frames;

    public enum Phase {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED
    }

    /**
     * The state of a job.
     *
     * @param run the name of the current run, which is number {@code index} of {@code count}
     * @param share how much of the work is done, from 0 to 1
     */
    public record Status(
            int id,
            String name,
            Phase phase,
            boolean cancelled,
            String run,
            int index,
            int count,
            double share,
            String folder,
            @Nullable JobError fault) {}

    /** A status, with the next frame that the page has not yet shown. */
    public record Update(Status status, EpochFrames.@Nullable Frame frame) {}

    BrowserJob(int id, Experiment experiment) {
        this.id = id;
        this.experiment = experiment;
    }

    Experiment experiment() {
        return experiment;
    }

    synchronized Status status() {
        return new Status(id, experiment.name(), phase, cancelled, run, index, count, share, folder, fault);
    }

    /** The update for a page that has shown some epochs of one run. The frame is made without blocking the job. */
    public Update update(int seenRun, int seenEpochs) {
        Status status;
        EpochFrames current;
        synchronized (this) {
            status = status();
            current = frames;
        }
        return new Update(status, current == null ? null : current.after(seenRun == status.index() ? seenEpochs : 0));
    }

    synchronized void dropFrames() {
        frames = null;
    }

    /** Cancels the job, at the end of the current epoch. */
    public synchronized Status cancel() {
        cancelled = !isOver();
        if (phase == Phase.WAITING) {
            phase = Phase.CANCELLED;
        }
        return status();
    }

    synchronized boolean isOver() {
        return phase != Phase.WAITING && phase != Phase.RUNNING;
    }

    /** Marks the job as running, and returns false if it was cancelled while it waited. */
    synchronized boolean begin() {
        if (phase == Phase.WAITING) {
            phase = Phase.RUNNING;
        }
        return phase == Phase.RUNNING;
    }

    synchronized void writesTo(String name) {
        folder = name;
    }

    synchronized void end(Phase last, @Nullable JobError cause) {
        phase = last;
        fault = cause;
        share = last == Phase.DONE ? 1 : share;
    }

    @Override
    public synchronized void started(String name, int number, int runs) {
        stopIfCancelled();
        run = name;
        index = number;
        count = runs;
        frames = null;
    }

    @Override
    public synchronized void previews(Function<Progress, String> views) {
        stopIfCancelled();
        frames = new EpochFrames(views);
    }

    @Override
    public synchronized void progressed(Progress progress) {
        stopIfCancelled();
        share = (index + progress.done() / Math.max(1.0, (double) progress.total())) / count;
        if (frames != null) {
            frames.offer(progress);
        }
    }

    private void stopIfCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }
}
