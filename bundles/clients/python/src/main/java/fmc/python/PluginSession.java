package fmc.python;

import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.plugins.Plugins;
import java.nio.file.Path;
import java.util.List;

/** A session on the plug-ins of one moment. They stay usable until it is closed, even if their jars are built again. */
record PluginSession(Plugins.Loaded plugins, Session session) implements AutoCloseable {
    /** Loads any jar that has changed since the last session was opened. */
    static PluginSession open(Workbench workbench, Plugins plugins, List<Path> places, int threads) {
        Plugins.Loaded loaded = plugins.load(places);
        try {
            return new PluginSession(loaded, workbench.open(threads));
        } catch (RuntimeException e) {
            loaded.close();
            throw e;
        }
    }

    List<String> warnings() {
        return plugins.plugins().stream()
                .flatMap(plugin -> plugin.warnings().stream())
                .toList();
    }

    @Override
    public void close() {
        try (plugins) {
            session.close();
        }
    }
}
