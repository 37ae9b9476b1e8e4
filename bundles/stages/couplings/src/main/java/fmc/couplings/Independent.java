package fmc.couplings;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Coupling;
import org.osgi.service.component.annotations.Component;

@Description("No coupling: a product quantiser, or separate maps.")
public record Independent() implements Coupling {
    @Component
    @Stage(kind = Kind.COUPLING, type = "independent")
    public static final class Provider implements StageProvider {}
}
