package fmc.model.files;

import fmc.api.run.Reservation;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The folders that one session has reserved for its own jobs. */
public final class Reservations implements AutoCloseable {
    private final List<FolderLock> locks = new CopyOnWriteArrayList<>();

    /** Takes a folder. If the session has it already, closing the result leaves it taken. */
    public Reservation reserve(Path folder) {
        if (has(folder)) {
            return () -> {};
        }
        FolderLock lock = FolderLock.take(folder);
        locks.add(lock);
        return () -> {
            lock.close();
            locks.remove(lock);
        };
    }

    /** Refuses a folder that another run is using. */
    public void requireFree(Path folder) {
        if (!has(folder)) {
            FolderLock.requireFree(folder);
        }
    }

    private boolean has(Path folder) {
        return locks.stream().anyMatch(lock -> lock.holds(folder));
    }

    @Override
    public void close() {
        locks.forEach(FolderLock::close);
    }
}
