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

    private final SessionFactory desk;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Map<Integer, BrowserJob> tasks = new LinkedHashMap<>();
    private int serial;

    /** Whether a draft binds, and how many runs it makes if so. */
    public record Verdict(int runs, @Nullable JobError fault) {}

    public JobQueue(SessionFactory desk) {
        this.desk = desk;
    }

    /** Binds a draft without reading its data, which is quick enough for every keystroke. */
    public Verdict validate(Draft draft) throws IOException {
        return desk.use(session -> {
            try {
                return new Verdict(session.prepare(draft.in(desk.folder())).runs(), null);
            } catch (RuntimeException | Error e) {
                return new Verdict(0, JobError.of(e, session.blame(e)));
            }
        });
    }

    public synchronized BrowserJob.Status start(Draft draft) {
        BrowserJob task = new BrowserJob(++serial, draft.in(desk.folder()));
        if (tasks.size() == MOST) {
            tasks.values()
                    .remove(tasks.values().stream()
                            .filter(BrowserJob::isOver)
                            .findFirst()
                            .orElseThrow(() -> new InputException(MOST + " runs are unfinished; wait, or cancel one")));
        }
        tasks.put(serial, task);
        worker.execute(() -> perform(task));
        return task.status();
    }

    public synchronized BrowserJob get(int id) {
        BrowserJob task = tasks.get(id);
        if (task == null) {
            throw new InputException("this server does not know that run; finished ones are under Runs");
        }
        return task;
    }

    public synchronized List<BrowserJob.Status> all() {
        return tasks.values().stream().map(BrowserJob::status).toList();
    }

    /** Only the latest run's frames are worth their memory. */
    private synchronized void dropFilms() {
        tasks.values().forEach(BrowserJob::dropFilm);
    }

    private void perform(BrowserJob task) {
        try {
            if (task.begin()) {
                dropFilms();
                Optional<JobError> fault = desk.use(session -> attempt(task, session));
                task.end(fault.isEmpty() ? BrowserJob.Phase.DONE : BrowserJob.Phase.FAILED, fault.orElse(null));
            }
        } catch (CancellationException e) {
            task.end(BrowserJob.Phase.CANCELLED, null);
        } catch (IOException | RuntimeException | Error e) {
            task.end(BrowserJob.Phase.FAILED, JobError.of(e, Optional.empty()));
        }
    }

    private Optional<JobError> attempt(BrowserJob task, Session session) throws IOException {
        try {
            Job job = session.prepare(task.experiment());
            Path folder = RunFolders.claim(
                    desk.folder().resolve(FinishedRuns.TOP), task.experiment().name());
            try {
                task.writesTo(desk.folder().nameOf(folder));
                job.run(folder, Job.Reuse.REFUSE, task);
            } finally {
                // Only an empty folder goes.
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
        tasks.values().forEach(BrowserJob::cancel);
        worker.shutdown();
    }
}
