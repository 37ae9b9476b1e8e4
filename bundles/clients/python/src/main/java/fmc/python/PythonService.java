package fmc.python;

import fmc.api.run.Workbench;
import fmc.contracts.charts.Charts;
import fmc.plugins.Plugins;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The service that the launcher calls for {@code fmc --client python PID REQUESTS REPLIES}. The last two are the paths of
 * pipes, which leaves standard output to plug-ins and to the JVM's own logs.
 */
@Component(service = ToIntFunction.class, property = "fmc.client=python")
public final class PythonService implements ToIntFunction<String[]> {
    private static final long WATCH_NANOS = 200_000_000L;

    private final Workbench workbench;
    private final Plugins plugins;
    private final Charts charts;

    @Activate
    public PythonService(@Reference Workbench workbench, @Reference Plugins plugins, @Reference Charts charts) {
        this.workbench = workbench;
        this.plugins = plugins;
        this.charts = charts;
    }

    /** Answers requests until Python goes. */
    @Override
    public int applyAsInt(String[] arguments) {
        long python = Long.parseLong(arguments[0]);
        Thread watch = new Thread(() -> exitAfter(python), "fmc-parent-watch");
        watch.setDaemon(true);
        watch.start();
        try (FileInputStream in = new FileInputStream(arguments[1]);
                FileOutputStream out = new FileOutputStream(arguments[2], true)) {
            Wire wire = new Wire(in, out);
            new IdleWarmUp(wire).run(workbench);
            Requests requests = new Requests(workbench, plugins, charts, wire);
            while (true) {
                requests.answerNext();
            }
        } catch (Wire.Closed e) {
            return 0;
        } catch (IOException e) {
            throw new IllegalStateException("cannot use the pipes to Python: " + e.getMessage(), e);
        }
    }

    /**
     * Ends this process once Python is no longer its parent. A closed pipe shows only when it is next used, which may be a
     * long epoch later, and not at all while a forked process holds it open.
     */
    private static void exitAfter(long python) {
        while (ProcessHandle.current().parent().map(ProcessHandle::pid).equals(Optional.of(python))) {
            LockSupport.parkNanos(WATCH_NANOS);
        }
        System.exit(0);
    }
}
