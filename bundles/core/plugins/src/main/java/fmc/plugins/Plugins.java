package fmc.plugins;

import fmc.api.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.osgi.annotation.versioning.ProviderType;
import org.osgi.framework.Bundle;

/** The service that keeps the running plug-ins in step with their folders. */
@ProviderType
public interface Plugins {
    /** The folder whose jars every command loads. It need not exist. */
    Path userFolder();

    /** The jars that {@link #load} would see now. The list differs from an earlier one once a jar has changed. */
    List<JarState> scan(List<Path> places);

    /**
     * Starts the new and changed jars of the user's folder and these places, and stops all other plug-ins.
     *
     * @param places folders, or single jars; where two jars hold the same bundle, the later place wins
     * @throws InputException if a place does not exist
     */
    Loaded load(List<Path> places);

    /** Loads a running plug-in's stages, and says what is wrong with each that cannot be used. */
    List<String> faultsOf(Bundle bundle);

    /** The plug-ins of one moment. Until this is closed, their classes stay usable even if their jars are replaced. */
    @ProviderType
    interface Loaded extends AutoCloseable {
        List<Plugin> plugins();

        /**
         * The bundle that runs from a jar.
         *
         * @throws InputException with the jar's problem, if it has one
         */
        default Bundle bundleOf(Path jar) {
            Path absolute = jar.toAbsolutePath().normalize();
            Plugin plugin = plugins().stream()
                    .filter(candidate -> candidate.jar().equals(absolute))
                    .findFirst()
                    .orElseThrow(() ->
                            new InputException(jar.toString(), "is not a jar; make one with \"fmc plugin build\""));
            if (plugin.problem() != null) {
                throw new InputException(jar.toString(), plugin.problem());
            }
            return Objects.requireNonNull(plugin.bundle());
        }

        @Override
        void close();
    }
}
