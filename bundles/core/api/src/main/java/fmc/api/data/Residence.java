package fmc.api.data;

/** Where a data set's rows are, and so what it costs to reach one. */
public enum Residence {
    /** Any row is at hand. */
    MEMORY,
    /** A block is read each time that it is needed. */
    DISK,
    /** Other processes hold the blocks, and work is sent to them. */
    CLUSTER
}
