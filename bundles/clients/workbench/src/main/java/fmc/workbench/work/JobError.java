package fmc.workbench.work;

import fmc.api.InputException;
import java.util.Optional;

/**
 * Why some work failed.
 *
 * @param place a JSON path, a file, or empty
 */
public record JobError(String place, String problem) {
    String message() {
        return place.isEmpty() ? problem : place + ": " + problem;
    }

    static JobError of(Throwable failure, Optional<String> blame) {
        if (failure instanceof InputException input) {
            return new JobError(input.place(), input.problem());
        } else if (failure instanceof OutOfMemoryError) {
            return new JobError("", "out of memory; use fewer rows or codes, or allow more, as in JAVA_OPTS=-Xmx16g");
        }
        return new JobError("", blame.orElseGet(failure::toString));
    }
}
