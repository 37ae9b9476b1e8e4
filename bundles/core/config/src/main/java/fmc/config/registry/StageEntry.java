package fmc.config.registry;

import fmc.api.InputException;
import fmc.api.Kind;
import fmc.plugins.BundleOrigin;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.framework.Version;

/**
 * One stage on offer, known by its service properties alone.
 *
 * @param provider its bundle as a message names it
 * @param loader activates the provider and loads the stage's record
 */
public record StageEntry(
        Kind kind,
        String type,
        List<String> extensions,
        String bundle,
        Version version,
        BundleOrigin origin,
        String provider,
        Supplier<Class<? extends Record>> loader) {

    /** The error for a stage that is declared wrongly. */
    public InputException broken(Throwable cause) {
        return new InputException(this + " cannot be used ("
                + (cause instanceof InputException ? cause.getMessage() : cause) + "); mend it, or remove its jar");
    }

    @Override
    public String toString() {
        return "the " + kind.word() + " \"" + type + "\" of the bundle " + provider;
    }
}
