package fmc.workbench;

import fmc.api.run.Workbench;
import fmc.contracts.charts.Charts;
import fmc.contracts.server.Server;
import fmc.plugins.Plugins;
import fmc.workbench.http.LoopbackServer;
import fmc.workbench.work.JobQueue;
import fmc.workbench.work.ServedFolder;
import fmc.workbench.work.SessionFactory;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Serves one folder. */
@Component
public final class FolderServer implements Server {
    private final BundleContext context;
    private final Workbench workbench;
    private final Plugins plugins;
    private final Charts charts;

    @Activate
    public FolderServer(
            BundleContext context,
            @Reference Workbench workbench,
            @Reference Plugins plugins,
            @Reference Charts charts) {
        this.context = context;
        this.workbench = workbench;
        this.plugins = plugins;
        this.charts = charts;
    }

    @Override
    public void serve(Path folder, int port, int threads, List<Path> places, Consumer<URI> ready) {
        // A bad number of threads is refused now, not at the first request.
        workbench.open(threads).close();
        SessionFactory sessions = new SessionFactory(workbench, plugins, places, new ServedFolder(folder), threads);
        try (JobQueue jobs = new JobQueue(sessions);
                LoopbackServer server = new LoopbackServer(context, port, Routes.of(context, sessions, jobs, charts))) {
            ready.accept(server.address());
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
