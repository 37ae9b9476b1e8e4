package fmc.study;

import fmc.api.run.Fence;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The service that every client calls. It stands apart from {@link SessionOpener} because Felix hides a service from
 * the launcher if that service also has an interface that is private to a bundle.
 */
@Component
public final class WorkbenchService implements Workbench {
    private final SessionOpener sessions;

    @Activate
    public WorkbenchService(@Reference SessionOpener sessions) {
        this.sessions = sessions;
    }

    @Override
    public Session open(int threads, Fence fence) {
        return sessions.open(threads, fence);
    }
}
