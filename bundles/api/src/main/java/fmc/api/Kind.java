package fmc.api;

/** What a stage is for. An experiment writes each in lower case. */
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
    EXPORTER
}
