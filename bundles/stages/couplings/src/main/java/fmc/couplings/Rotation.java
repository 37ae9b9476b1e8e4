package fmc.couplings;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.RotationCoupling;
import org.osgi.service.component.annotations.Component;

@Description(
        "Learns a rotation of the rows along with the codebooks, which share out the rotated columns: an optimised product quantiser.")
public record Rotation() implements RotationCoupling {
    @Component
    @Stage(kind = Kind.COUPLING, type = "rotation")
    public static final class Provider implements StageProvider {}
}
