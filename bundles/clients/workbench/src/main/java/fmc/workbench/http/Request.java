package fmc.workbench.http;

import fmc.api.InputException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A request that the guard has let in. */
public final class Request {
    private static final int MOST_JSON_MB = 4;
    private static final Pattern ESCAPES = Pattern.compile("(?:~\\p{XDigit}{2})++");

    private final HttpServletRequest request;
    private final String path;

    Request(HttpServletRequest request, String path) {
        this.request = request;
        this.path = path;
    }

    /** The path after the token. */
    public String path() {
        return path;
    }

    /**
     * The path as a file's name. The page escapes it with "~" in place of "%", since the server refuses an escaped "%",
     * which a name may hold.
     */
    public String fileName() {
        return ESCAPES.matcher(path)
                .replaceAll(run -> Matcher.quoteReplacement(
                        URLDecoder.decode(run.group().replace('~', '%'), StandardCharsets.UTF_8)));
    }

    public String text(String name) {
        String value;
        try {
            value = request.getParameter(name);
        } catch (IllegalArgumentException e) {
            throw new InputException("the request's query is not URL-encoded UTF-8");
        }
        if (value == null) {
            throw new InputException(name, "is missing from the request");
        }
        return value;
    }

    public int number(String name) {
        String value = text(name);
        if (!value.matches("\\d{1,9}")) {
            throw new InputException(name, "must be a whole number, from 0");
        }
        return Integer.parseInt(value);
    }

    /** The body, as a record whose constructor checks it. */
    public <T> T json(Class<T> type) throws IOException {
        String text = new String(body(MOST_JSON_MB, "keep rows in a data file").readAllBytes(), StandardCharsets.UTF_8);
        try {
            return Objects.requireNonNull(Reply.GSON.fromJson(text, type));
        } catch (RuntimeException e) {
            throw new InputException("the request is not the JSON of a " + type.getSimpleName());
        }
    }

    /** The body. It must state its length, which the server holds it to, so a long one is refused unread. */
    public InputStream body(int mostMegabytes, String cure) throws IOException {
        long length = request.getContentLengthLong();
        if (length < 0) {
            throw new HttpException(HttpServletResponse.SC_LENGTH_REQUIRED, "the request must state its length");
        }
        if (length > (long) mostMegabytes << 20) {
            throw new HttpException(
                    HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE,
                    "that is over the limit of " + mostMegabytes + " MB; " + cure);
        }
        return request.getInputStream();
    }
}
