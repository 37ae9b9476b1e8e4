package fmc.workbench.http;

import fmc.api.InputException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one servlet: every request passes the guard, and every failure becomes a line of plain text. */
final class RouteServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient RequestGuard guard;
    private final transient Map<String, Route> routes;

    RouteServlet(RequestGuard guard, Map<String, Route> routes) {
        this.guard = guard;
        this.routes = routes;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Reply reply;
        try {
            String path = guard.admit(request);
            Route route = routes.get(request.getMethod() + " " + path.replaceFirst("(?s)/.*", "/"));
            if (route == null) {
                throw LoopbackServer.notFound();
            }
            reply = route.answer(new Request(request, path));
        } catch (HttpException e) {
            reply = failure(response, e.status(), e.getMessage());
        } catch (InputException e) {
            reply = failure(response, HttpServletResponse.SC_BAD_REQUEST, e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            reply = failure(
                    response, HttpServletResponse.SC_INTERNAL_SERVER_ERROR, "cannot read or write: " + e.getMessage());
        } catch (RuntimeException | Error e) {
            e.printStackTrace(System.err);
            reply = failure(
                    response, HttpServletResponse.SC_INTERNAL_SERVER_ERROR, "a fault in fmc or in a plug-in: " + e);
        }
        response.setContentType(reply.type());
        response.setHeader("Content-Security-Policy", reply.policy());
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("Referrer-Policy", "same-origin");
        response.setHeader("Cache-Control", "no-store");
        try (InputStream body = reply.body()) {
            body.transferTo(response.getOutputStream());
        }
    }

    private static Reply failure(HttpServletResponse response, int status, @Nullable String message) {
        response.setStatus(status);
        return Reply.of("text/plain; charset=utf-8", String.valueOf(message));
    }
}
