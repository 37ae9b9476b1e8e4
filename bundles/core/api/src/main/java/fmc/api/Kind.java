package fmc.api;

import java.util.Locale;

/** What a stage is for. */
public enum Kind {
    SOURCE,
    TRANSFORM,
    LATTICE,
    ENCODER,
    KERNEL,
    COUPLING,
    ERROR,
    INITIALISER,
    OPTIMISER,
    ENGINE,
    METRIC,
    CLUSTERER,
    EXPORTER,
    WRITER;

    /** The kind as an experiment writes it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
