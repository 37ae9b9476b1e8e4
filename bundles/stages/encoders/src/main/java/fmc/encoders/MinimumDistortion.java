package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.WinnerTakeAll;
import org.osgi.service.component.annotations.Component;

/**
 * Chooses the code that matches best once the kernels have acted: k = argmin Σ_j P(j|k) d(x, w_j). Luttrell (1994),
 * equation 30.
 */
@Description(
        "Chooses the code with the least expected error after the kernels. This is the true optimum of the distortion; on a map with edges it sends many rows to the border.")
public record MinimumDistortion() implements WinnerTakeAll {
    @Component
    @Stage(kind = Kind.ENCODER, type = "minimum-distortion")
    public static final class Provider implements StageProvider {}
}
