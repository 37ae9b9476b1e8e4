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
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Runs experiments one after another, since each uses all the cores. */
public final class JobQueue implements AutoCloseable {
    /** How many may be unfinished at once, and how many are remembered. */
    private static final int MOST = 16;

    private final SessionFactory sessions;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Map<Integer, BrowserJob> jobs = new LinkedHashMap<>();
    private int serial;

    /** Whether a draft binds, and how many runs it makes if so. */
    public record Validation(int runs, @Nullable JobError fault) {}

    public JobQueue(SessionFactory sessions) {
        this.sessions = sessions;
    }

    /** Binds a draft without reading its data, which is quick enough for every keystroke. */
    public Validation validate(Draft draft) throws IOException {
        return sessions.use(session -> {
            try {
                return new Validation(
                        session.prepare(draft.in(sessions.folder())).runs(), null);
            } catch (RuntimeException | Error e) {
                return new Validation(0, JobError.of(e, session.blame(e)));
            }
        });
    }

    public synchronized BrowserJob.Status start(Draft draft) {
        BrowserJob job = new BrowserJob(++serial, draft.in(sessions.folder()));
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

    private void perform(BrowserJob job) {
        try {
            if (job.begin()) {
                dropOldFrames();
                Optional<JobError> fault = sessions.use(session -> attempt(job, session));
                job.end(fault.isEmpty() ? BrowserJob.Phase.DONE : BrowserJob.Phase.FAILED, fault.orElse(null));
            }
        } catch (CancellationException e) {
            job.end(BrowserJob.Phase.CANCELLED, null);
        } catch (IOException | RuntimeException | Error e) {
            job.end(BrowserJob.Phase.FAILED, JobError.of(e, Optional.empty()));
        }
    }

    private Optional<JobError> attempt(BrowserJob job, Session session) throws IOException {
        try {
            Job prepared = session.prepare(job.experiment());
            Path folder = RunFolders.claim(
                    sessions.folder().resolve(FinishedRuns.TOP),
                    job.experiment().name());
            try {
                job.writesTo(sessions.folder().nameOf(folder));
                prepared.run(folder, Job.Reuse.REFUSE, job);
            } finally {
                // This removes the folder only if it is empty.
                folder.toFile().delete();
            }
            return Optional.empty();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            return Optional.of(JobError.of(e, session.blame(e)));
        }
    }

    @Override
    public synchronized void close() {
        jobs.values().forEach(BrowserJob::cancel);
        worker.shutdown();
    }
}
