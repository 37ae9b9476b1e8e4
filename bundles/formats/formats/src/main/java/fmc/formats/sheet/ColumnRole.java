package fmc.formats.sheet;

/** What a file says, or shows, that a column is. */
public enum ColumnRole {
    NUMBER,
    TEXT,
    ID,
    LABEL,
    WEIGHT,

    /** A number that is no measurement, such as a clock. */
    AUXILIARY
}
