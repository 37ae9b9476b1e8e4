package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.WinnerTakeAll;
import org.osgi.service.component.annotations.Component;

/** Chooses Kohonen's best-matching unit, whatever the kernels: k = argmin d(x, w_k). Luttrell (1994), equation 21. */
@Description("Chooses the code whose own reference vector is nearest, as Kohonen's map does. It needs a square kernel.")
public record Nearest() implements WinnerTakeAll {
    @Override
    public boolean seesKernel() {
        return false;
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "nearest")
    public static final class Provider implements StageProvider {}
}
