package fmc.workbench.work;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Session;
import fmc.contracts.server.RunFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs experiments one after another, since each uses all the cores. */
public final class JobQueue implements AutoCloseable {
    /** How many may be unfinished at once, and how many are remembered. */
    private static final int MOST = 16;

    private final SessionFactory sessions;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Map<Integer, BrowserJob> jobs = new LinkedHashMap<>();
    private int serial;

    public JobQueue(SessionFactory sessions) {
        this.sessions = sessions;
    }

    public synchronized BrowserJob.Status start(Draft draft) {
        BrowserJob job = new BrowserJob(++serial, draft, draft.in(sessions.folder()));
        if (jobs.size() == MOST) {
            jobs.values()
                    .remove(jobs.values().stream()
                            .filter(BrowserJob::isOver)
                            .findFirst()
                            .orElseThrow(() -> new InputException(MOST + " runs are unfinished; wait, or cancel one")));
        }
        jobs.put(serial, job);
        worker.execute(() -> perform(job));
        return job.status();
    }

    public synchronized BrowserJob get(int id) {
        BrowserJob job = jobs.get(id);
        if (job == null) {
            throw new InputException("this server does not know that run; finished ones are under Runs");
        }
        return job;
    }

    public synchronized List<BrowserJob.Status> all() {
        return jobs.values().stream().map(BrowserJob::status).toList();
    }

    /** Frees the memory of earlier jobs' frames. */
    private synchronized void dropOldFrames() {
        jobs.values().forEach(BrowserJob::dropFrames);
    }

    public BrowserJob.Status cancel(int id) {
        BrowserJob job = get(id);
        if (job.cancel()) {
            keepReason(job, "cancelled", "it had not begun");
        }
        return job.status();
    }

    private void perform(BrowserJob job) {
        if (!job.begin()) {
            return;
        }
        dropOldFrames();
        Optional<JobError> fault;
        try {
            fault = sessions.use(session -> attempt(job, session));
        } catch (IOException | RuntimeException | Error e) {
            fault = Optional.of(JobError.of(e, Optional.empty()));
        }
        BrowserJob.Status last = job.status();
        if (fault.isEmpty()) {
            job.end(BrowserJob.Phase.DONE, null);
        } else if (last.cancelled()) {
            // An interrupted read or write fails in a way of its own.
            keepReason(
                    job,
                    "cancelled",
                    "it was " + last.step().words()
                            + (last.count() > 1 ? ", in run " + (last.index() + 1) + " of " + last.count() : ""));
            job.end(BrowserJob.Phase.CANCELLED, null);
        } else {
            keepReason(job, "failed", fault.get().message());
            job.end(BrowserJob.Phase.FAILED, fault.get());
        }
    }

    private Optional<JobError> attempt(BrowserJob job, Session session) throws IOException {
        try {
            Job prepared = session.prepare(job.experiment());
            Path folder = folderOf(job);
            job.attach();
            prepared.run(folder, Job.Reuse.REFUSE, job);
            return Optional.empty();
        } catch (RuntimeException | Error e) {
            return Optional.of(JobError.of(e, session.blame(e)));
        } finally {
            job.detach();
        }
    }

    /** A job gets its folder when it first needs one. */
    private Path folderOf(BrowserJob job) throws IOException {
        if (job.status().folder().isEmpty()) {
            job.writesTo(sessions.folder()
                    .nameOf(RunFolders.claim(
                            sessions.folder().resolve(RunList.TOP),
                            job.experiment().name())));
        }
        return sessions.folder().resolve(job.status().folder());
    }

    /** Leaves the reason and the draft in the job's folder, so that they outlast this server. */
    private void keepReason(BrowserJob job, String state, String reason) {
        try {
            new StoppedRun(state, reason, job.draft()).writeIn(folderOf(job));
        } catch (IOException | InputException e) {
            // Then only the job's status has it.
            job.writesTo("");
        }
    }

    @Override
    public synchronized void close() {
        jobs.values().forEach(BrowserJob::cancel);
        worker.shutdown();
    }
}
