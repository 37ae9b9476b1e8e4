package fmc.api;

/** A stage broke its contract, for example by returning NaN. Whoever reports it names the stage and its bundle. */
public final class StageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Class<?> stage;

    /** The problem continues the stage's name, as in "gave the weight NaN". */
    public StageException(Object stage, String problem) {
        super(problem);
        this.stage = stage.getClass();
    }

    /** The stage's record. */
    public Class<?> stage() {
        return stage;
    }
}
