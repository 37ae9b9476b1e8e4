package fmc.experiment.registry;

import fmc.api.Kind;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.osgi.framework.Version;

/**
 * One stage on offer, known by its service properties alone.
 *
 * @param loader activates the provider and loads the stage's record
 */
public record StageEntry(
        Kind kind,
        String type,
        List<String> extensions,
        String bundle,
        Version version,
        boolean builtIn,
        Supplier<Class<? extends Record>> loader) {
    /** A kind as an experiment writes it. */
    public static String word(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return "the " + word(kind) + " \"" + type + "\" of the bundle " + bundle + " " + version;
    }
}
