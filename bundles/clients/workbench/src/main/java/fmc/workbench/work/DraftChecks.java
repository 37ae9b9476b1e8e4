package fmc.workbench.work;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Tries a draft with the code that runs experiments, and trains nothing. */
public record DraftChecks(SessionFactory sessions) {
    /**
     * What the checks found.
     *
     * @param runs how many the draft makes; 0 if its settings are at fault
     * @param withRows whether the rows were checked too
     */
    public record Validation(
            int runs, boolean withRows, @Nullable JobError fault) {}

    /** Checks the settings, and the rows too if that is quick enough for every pause in typing. */
    public Validation validate(Draft draft) throws IOException {
        return sessions.use(session -> {
            int runs = 0;
            try {
                Job job = session.prepare(draft.in(sessions.folder()));
                job.checkSettings();
                runs = job.runs();
                boolean withRows = job.isQuickToCheck();
                if (withRows) {
                    job.check(Listener.SILENT);
                }
                return new Validation(runs, withRows, null);
            } catch (RuntimeException | Error e) {
                return new Validation(runs, runs > 0, JobError.of(e, session.blame(e)));
            }
        });
    }

    /** The draft's text with absolute paths, for a download. One that cannot run stays as it is. */
    public String portable(Draft draft) throws IOException {
        try {
            return sessions.use(
                    session -> session.prepare(draft.in(sessions.folder())).experiment());
        } catch (InputException e) {
            return draft.json();
        }
    }
}
