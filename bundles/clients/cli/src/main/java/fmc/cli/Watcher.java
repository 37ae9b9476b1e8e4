package fmc.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Repeats some work after each change to an experiment or a plug-in. It polls, which also works on network and
 * container mounts, and for editors that replace a file.
 */
record Watcher(List<Path> experiments, Supplier<List<?>> jars, PrintWriter err) {
    private static final long POLL_MILLIS = 200;

    /** Goes on until the thread is interrupted, and gives the last exit status. */
    int repeat(IntSupplier work) {
        while (true) {
            // Taken first, so that a change made during the work is not missed.
            List<?> before = state();
            int status = work.getAsInt();
            err.println("Watching the experiment and the plug-ins; Ctrl-C stops.");
            try {
                awaitChange(before);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return status;
            }
        }
    }

    /** A change counts once it has lasted a poll, since a file may be in the middle of being written. */
    private void awaitChange(List<?> before) throws InterruptedException {
        List<?> previous;
        List<?> now = before;
        do {
            Thread.sleep(POLL_MILLIS);
            previous = now;
            now = state();
        } while (now.equals(before) || !now.equals(previous));
    }

    private List<?> state() {
        Stream<Long> files =
                experiments.stream().map(Path::toFile).flatMap(file -> Stream.of(file.length(), file.lastModified()));
        return List.of(files.toList(), jars.get());
    }
}
