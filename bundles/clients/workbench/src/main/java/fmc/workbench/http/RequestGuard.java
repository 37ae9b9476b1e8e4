package fmc.workbench.http;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/**
 * Refuses every request that is not from the workbench's own page. The token is the first part of every path; a cookie
 * would also be sent to other ports.
 */
final class RequestGuard {
    private static final int TOKEN_BYTES = 16;

    private final int port;
    private final String prefix;
    private final List<String> hosts;

    RequestGuard(int port) {
        this.port = port;
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        prefix = "/" + HexFormat.of().formatHex(token) + "/";
        // Browsers leave out the default port.
        String suffix = port == 80 ? "" : ":" + port;
        hosts = List.of(LoopbackServer.LOOPBACK + suffix, "localhost" + suffix);
    }

    URI address() {
        return URI.create("http://" + LoopbackServer.LOOPBACK + ":" + port + prefix);
    }

    /** Gives the path after the token. */
    String admit(HttpServletRequest request) {
        String host = Objects.toString(request.getHeader("Host"), "");
        if (!hosts.contains(host)) {
            throw new HttpException(HttpServletResponse.SC_FORBIDDEN, "the workbench answers only as " + hosts.get(0));
        }
        String origin = request.getHeader("Origin");
        if (origin == null ? !request.getMethod().equals("GET") : !origin.equals("http://" + host)) {
            throw new HttpException(HttpServletResponse.SC_FORBIDDEN, "the workbench answers only its own page");
        }
        String path = Objects.toString(request.getPathInfo(), "");
        if (path.length() < prefix.length()
                || !MessageDigest.isEqual(bytes(prefix), bytes(path.substring(0, prefix.length())))) {
            throw new HttpException(
                    HttpServletResponse.SC_FORBIDDEN,
                    "open the whole address that \"fmc serve\" printed as it started");
        }
        return path.substring(prefix.length());
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
