package fmc.model.labels;

/** What heads a cytometer's columns in a table of medians. */
public enum Headings {
    CHANNELS,
    MARKERS
}
