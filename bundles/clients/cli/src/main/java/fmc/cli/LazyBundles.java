package fmc.cli;

import fmc.api.InputException;
import fmc.contracts.server.Server;
import fmc.plugins.Toolkit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;

/** Gets the optional services from the OSGi framework for one command, and gives them back when it is closed. */
final class LazyBundles implements OptionalServices, AutoCloseable {
    private final BundleContext context;
    private final List<Runnable> releases = new ArrayList<>();

    LazyBundles(BundleContext context) {
        this.context = context;
    }

    @Override
    public Toolkit toolkit() {
        return started(Toolkit.BUNDLE_SET, Toolkit.class, "fmc.builder");
    }

    @Override
    public Server server() {
        return started(Server.BUNDLE_SET, Server.class, "fmc.workbench");
    }

    /** Asks the launcher, if there is one, to start a set of bundles, and gives the service that one of them provides. */
    @SuppressWarnings("unchecked")
    private <T> T started(String set, Class<T> service, String bundle) {
        for (var sets : references(Consumer.class, "(fmc.bundle.sets=true)")) {
            borrow(context.getServiceObjects(sets)).accept(set);
        }
        ServiceReference<T> reference = context.getServiceReference(service);
        if (reference == null) {
            throw new InputException("this command needs the bundle " + bundle + "; put it back, or build fmc again");
        }
        return borrow(context.getServiceObjects(reference));
    }

    private <T> Collection<ServiceReference<T>> references(Class<T> type, String filter) {
        try {
            return context.getServiceReferences(type, filter);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("the filter is fixed", e);
        }
    }

    private <T> T borrow(ServiceObjects<T> provider) {
        T service = provider.getService();
        releases.add(() -> provider.ungetService(service));
        return service;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
