package fmc.workbench.http;

import fmc.api.InputException;
import fmc.contracts.server.Server;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.servlet.runtime.HttpServiceRuntime;
import org.osgi.service.servlet.runtime.HttpServiceRuntimeConstants;
import org.osgi.service.servlet.whiteboard.HttpWhiteboardConstants;

/** Felix HTTP, listening on loopback with some routes behind the guard. */
public final class LoopbackServer implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    private final Bundle jetty = FrameworkUtil.getBundle(HttpServiceRuntime.class);
    private final RequestGuard guard;
    private final ServiceRegistration<Servlet> servlet;

    /**
     * Starts to listen.
     *
     * @param wanted the port, or 0 for any
     * @param routes by method and name, as in {@code GET state}; a name that ends in a slash takes all paths below it
     */
    public LoopbackServer(BundleContext context, int wanted, Map<String, Route> routes) {
        int port = free(wanted);
        guard = new RequestGuard(port);
        // Felix HTTP reads its settings as its bundle starts.
        System.setProperty("org.apache.felix.http.host", LOOPBACK);
        System.setProperty("org.osgi.service.http.port", Integer.toString(port));
        System.setProperty(Server.LISTENING, "true");
        try {
            jetty.stop(Bundle.STOP_TRANSIENT);
            jetty.start(Bundle.START_TRANSIENT);
        } catch (BundleException e) {
            throw new IllegalStateException("cannot start Felix HTTP: " + e.getMessage(), e);
        }
        servlet = context.registerService(
                Servlet.class,
                new RouteServlet(guard, routes),
                FrameworkUtil.asDictionary(Map.of(HttpWhiteboardConstants.HTTP_WHITEBOARD_SERVLET_PATTERN, "/*")));
        // Felix HTTP only logs a failure to listen, and the token must not go to a program that took the port
        // meanwhile.
        ServiceReference<?> runtime = context.getServiceReference(HttpServiceRuntime.class);
        if (runtime == null
                || !(runtime.getProperty(HttpServiceRuntimeConstants.HTTP_SERVICE_ENDPOINT)
                        instanceof String[] endpoints)
                || endpoints.length == 0) {
            close();
            throw taken(port);
        }
    }

    private static int free(int port) {
        try (ServerSocket trial = new ServerSocket(port, 1, InetAddress.getAllByName(LOOPBACK)[0])) {
            return trial.getLocalPort();
        } catch (IOException e) {
            throw taken(port);
        }
    }

    private static InputException taken(int port) {
        return new InputException("--port", port + " is in use or not allowed; choose another, or leave it out");
    }

    static HttpException notFound() {
        return new HttpException(HttpServletResponse.SC_NOT_FOUND, "there is no such page");
    }

    /** With the token. */
    public URI address() {
        return guard.address();
    }

    @Override
    public void close() {
        servlet.unregister();
        try {
            jetty.stop(Bundle.STOP_TRANSIENT);
        } catch (BundleException e) {
            throw new IllegalStateException(e);
        }
    }
}
