package fmc.local;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import org.osgi.service.component.annotations.Component;

@Description("Runs on this machine's cores. Rows that do not fit in memory are kept in a temporary file.")
public record Local() implements Engine {
    @Override
    public Runner start(int threads) {
        return new LocalRunner(threads);
    }

    @Component
    @Stage(kind = Kind.ENGINE, type = "local")
    public static final class Provider implements StageProvider {}
}
