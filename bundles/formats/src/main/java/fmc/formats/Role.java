package fmc.formats;

/** What a file says, or shows, that a column is. */
public enum Role {
    NUMBER,
    TEXT,
    ID,
    LABEL,
    WEIGHT,

    /** A number that is no measurement, such as a clock. */
    AUXILIARY
}
