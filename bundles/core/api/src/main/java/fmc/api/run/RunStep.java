package fmc.api.run;

import java.util.List;

/** The steps of a run, in order. A run passes over those that it does not need. */
public enum RunStep {
    READING("reading the data"),
    PREPARING("transforming and checking the rows"),
    STARTING("choosing the first codebook"),
    TRAINING("training"),
    ENCODING("encoding the rows"),
    GROUPING("labelling and clustering the codes"),
    MEASURING("measuring the metrics"),
    SUMMARISING("making the tables and charts"),
    SAVING("saving");

    private final String words;

    RunStep(String words) {
        this.words = words;
    }

    /** Its place among the steps, from 1. */
    public int number() {
        return List.of(values()).indexOf(this) + 1;
    }

    /** What the run is doing, as in "reading the data". */
    public String words() {
        return words;
    }
}
