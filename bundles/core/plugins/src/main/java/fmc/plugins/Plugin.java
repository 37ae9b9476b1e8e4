package fmc.plugins;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * A jar in a plug-in folder.
 *
 * @param bundle the running bundle, if any; beside a problem, it is the jar's last good version
 * @param problem why the jar does not run, with the cure, or null
 */
public record Plugin(
        Path jar, @Nullable Bundle bundle, @Nullable String problem) {
    /** The stages that it offers now. */
    public List<StageName> offers() {
        return bundle == null ? List.of() : StageName.of(bundle);
    }

    /** What its user should hear of: its problem, and each name that it shares with another bundle. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (problem != null) {
            warnings.add(jar + " " + problem + (bundle == null ? "" : ". Its last good version is still in use"));
        }
        if (bundle != null) {
            PluginDiagnosis.clashes(bundle).forEach(clash -> warnings.add(jar + " " + clash));
        }
        return warnings;
    }
}
