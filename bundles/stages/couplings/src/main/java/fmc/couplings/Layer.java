package fmc.couplings;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import org.osgi.service.component.annotations.Component;

@Description(
        "A higher pipeline quantises the branches' joined positions, and Bayes' theorem returns from its code to theirs. It may have branches and a layer of its own.")
public record Layer(
        @Param("The higher pipeline") Pipeline pipeline,

        @Param(
                value = "Whether the branches are then trained through the layer; if not, training is greedy",
                otherwise = "true")
        boolean selfSupervised,

        @Param(
                value = "The epochs that fit the layer; self-supervision takes as many again",
                otherwise = "20",
                min = 1,
                max = 100_000)
        int epochs)
        implements LayerCoupling {
    @Component
    @Stage(kind = Kind.COUPLING, type = "layer")
    public static final class Provider implements StageProvider {}
}
