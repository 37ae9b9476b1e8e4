package fmc.spark.link;

import fmc.api.InputException;
import java.util.stream.Stream;

/** How much goes to standard error. */
public enum LogLevel {
    NONE,
    /** A line for each pass, with its time and bytes. */
    PASSES,
    /** Spark's own log too. */
    ALL;

    static final String PROPERTY = "fmc.spark.log";

    public static LogLevel chosen() {
        String word = System.getProperty(PROPERTY, "none");
        return Stream.of(values())
                .filter(log -> log.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("-D" + PROPERTY + " must be none, passes or all, not \"" + word + "\""));
    }
}
