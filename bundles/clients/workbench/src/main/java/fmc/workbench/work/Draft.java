package fmc.workbench.work;

import fmc.api.run.Experiment;
import java.util.List;
import java.util.Objects;

/**
 * An experiment in the editor.
 *
 * @param base the subfolder that its paths are relative to
 */
public record Draft(String name, String base, String json) {
    public Draft {
        Objects.requireNonNull(name);
        Objects.requireNonNull(base);
        Objects.requireNonNull(json);
    }

    /** Its name becomes part of a folder's, so only harmless characters are kept. */
    Experiment in(ServedFolder folder) {
        String plain = name.strip().replaceAll("[^\\p{L}\\p{N}_-]+", "-").replaceAll("^-+|(?<=^.{48}).*", "");
        return new Experiment(plain.isEmpty() ? "experiment" : plain, json, folder.resolve(base), List.of());
    }
}
