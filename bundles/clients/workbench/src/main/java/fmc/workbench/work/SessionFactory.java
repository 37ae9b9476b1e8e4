package fmc.workbench.work;

import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.plugins.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Opens sessions that see the current plug-ins, and no file outside the served folder. */
public record SessionFactory(
        Workbench workbench, Plugins plugins, List<Path> places, ServedFolder folder, int threads) {
    /** Some work in a session. */
    interface Work<T> {
        T in(Session session) throws IOException;
    }

    /** The plug-ins stay usable until the work ends, even if their jars are replaced. */
    <T> T use(Work<T> work) throws IOException {
        Plugins.Loaded held = load();
        try (held;
                Session session = workbench.open(threads, folder.fence())) {
            return work.in(session);
        }
    }

    Plugins.Loaded load() {
        return plugins.load(present());
    }

    /** Changes whenever a plug-in's jar does. */
    public int stamp() {
        return plugins.scan(present()).hashCode();
    }

    private List<Path> present() {
        return places.stream().filter(Files::exists).toList();
    }
}
