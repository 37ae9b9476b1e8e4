package fmc.workbench.work;

import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.run.RunStep;
import fmc.api.train.Progress;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One experiment that was started from the browser. Its job's thread writes, and requests read. */
public final class BrowserJob implements Listener {
    /** The part of a run's progress that its epochs fill, so that none shows as complete before it is. */
    private static final double TRAINING_SHARE = 0.9;

    private final int id;
    private final Draft draft;
    private final Experiment experiment;
    private Phase phase = Phase.WAITING;
    private boolean cancelled;
    private RunStep step = RunStep.READING;
    private long stepBegan = System.nanoTime();
    private @Nullable Thread worker;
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
            Step step,
            String folder,
            @Nullable JobError fault) {}

    /** What the current run is doing, which is step {@code number} of {@code count}, and for how long it has been. */
    public record Step(String words, int number, int count, boolean training, long seconds) {}

    /** A status, with the next frame that the page has not yet shown. */
    public record Update(Status status, EpochFrames.@Nullable Frame frame) {}

    BrowserJob(int id, Draft draft, Experiment experiment) {
        this.draft = draft;
        this.id = id;
        this.experiment = experiment;
    }

    Draft draft() {
        return draft;
    }

    Experiment experiment() {
        return experiment;
    }

    synchronized Status status() {
        Step now = new Step(
                step.words(),
                step.number(),
                RunStep.values().length,
                step == RunStep.TRAINING,
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - stepBegan));
        return new Status(id, experiment.name(), phase, cancelled, run, index, count, share, now, folder, fault);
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

    /** Cancels the job, and says whether it had not begun. Files that are being saved are finished first. */
    synchronized boolean cancel() {
        cancelled |= !isOver();
        if (worker != null && step != RunStep.SAVING) {
            worker.interrupt();
        }
        boolean waiting = phase == Phase.WAITING;
        if (waiting) {
            phase = Phase.CANCELLED;
        }
        return waiting;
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

    /** Lets {@link #cancel} interrupt this thread, until {@link #detach}. */
    synchronized void attach() {
        stopIfCancelled();
        worker = Thread.currentThread();
    }

    synchronized void detach() {
        worker = null;
        Thread.interrupted();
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
    public synchronized void entered(RunStep next) {
        stopIfCancelled();
        step = next;
        stepBegan = System.nanoTime();
    }

    @Override
    public synchronized void previews(Function<Progress, String> views) {
        stopIfCancelled();
        frames = new EpochFrames(views);
    }

    @Override
    public synchronized void progressed(Progress progress) {
        stopIfCancelled();
        share = (index + TRAINING_SHARE * progress.done() / Math.max(1.0, (double) progress.total())) / count;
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
