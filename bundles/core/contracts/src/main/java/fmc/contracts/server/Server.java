package fmc.contracts.server;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The workbench in a browser. Its bundles start only when they are asked for. */
@ProviderType
public interface Server {
    String BUNDLE_SET = "workbench";

    /** The system property that keeps Felix HTTP from listening, on its default port, as soon as its bundle starts. */
    String LISTENING = "org.apache.felix.http.enable";

    /**
     * Serves a folder on loopback until the thread is interrupted.
     *
     * @param port 0 for any free one
     * @param plugins the places of plug-ins besides the user's folder
     * @param ready is given the address, with its token, once it answers
     */
    void serve(Path folder, int port, int threads, List<Path> plugins, Consumer<URI> ready);
}
