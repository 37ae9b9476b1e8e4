package fmc.couplings;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ResidualCoupling;
import org.osgi.service.component.annotations.Component;

@Description(
        "A residual quantiser: each branch quantises what the earlier ones left of the whole row, and their vectors add up to the decoded row.")
public record Residual(
        @Param(
                value =
                        "How many partial sums the encoder keeps from one level to the next; more find better codes, in more time",
                otherwise = "8",
                min = 1,
                max = 1024)
        int beam,

        @Param(
                value = "The epochs that refit all the levels together, once the optimiser has trained each in turn",
                otherwise = "1",
                min = 0,
                max = 100_000)
        int epochs)
        implements ResidualCoupling {
    @Component
    @Stage(kind = Kind.COUPLING, type = "residual")
    public static final class Provider implements StageProvider {}
}
