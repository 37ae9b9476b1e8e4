package fmc.python;

import fmc.api.run.Listener;
import fmc.api.train.Progress;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells Python how training goes, a few times a second, and stops it between epochs when Python asks. */
final class ProgressSender implements Listener {
    private static final long GAP_NANOS = 100_000_000L;

    private final Wire wire;
    private final Consumer<String> notes;
    private List<Integer> run = List.of(0, 1);
    private long due = System.nanoTime() + GAP_NANOS;

    ProgressSender(Wire wire, Consumer<String> notes) {
        this.wire = wire;
        this.notes = notes;
    }

    @Override
    public void started(String name, int index, int count) {
        wire.checkCancel();
        run = List.of(index, count);
    }

    @Override
    public void progressed(Progress progress) {
        wire.checkCancel();
        long now = System.nanoTime();
        if (now - due >= 0) {
            due = now + GAP_NANOS;
            wire.send(Map.of("progress", List.of(progress.done(), progress.total()), "run", run));
        }
    }

    @Override
    public void note(String note) {
        notes.accept(note);
    }
}
