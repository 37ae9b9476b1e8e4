package fmc.api;

import java.util.function.Supplier;

/** The user's input is at fault. The message says what is wrong and how to cure it; no stack trace is shown. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String place;
    private final String problem;

    /** A problem whose place the caller will add. */
    public InputException(String problem) {
        this("", problem);
    }

    /** A problem at a JSON path, or at a file, line and column. */
    public InputException(String place, String problem) {
        super(place.isEmpty() ? problem : place + ": " + problem);
        this.place = place;
        this.problem = problem;
    }

    public String place() {
        return place;
    }

    public String problem() {
        return problem;
    }

    /** The same problem, with its JSON path continued from an outer one. */
    public InputException under(String path) {
        return new InputException(place.isEmpty() ? path : path + "." + place, problem);
    }

    /** Runs an action whose complaints have places relative to a JSON path. */
    public static <T> T under(String path, Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw e.under(path);
        }
    }

    /** The same for a check, which gives nothing. */
    public static void checkUnder(String path, Runnable check) {
        under(path, () -> {
            check.run();
            return true;
        });
    }
}
