package fmc.workbench.http;

/** A request that is turned down, with its HTTP status. */
final class HttpException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    HttpException(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    int status() {
        return status;
    }
}
