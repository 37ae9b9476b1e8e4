package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import java.util.SplittableRandom;
import org.osgi.service.component.annotations.Component;

@Description("Starts from rows drawn by weight, none twice while any is left.")
public record Sample() implements Initialiser {
    @Override
    public Matrix codebook(Start start) {
        RowDraws draws = new RowDraws(start.data());
        SplittableRandom random = new SplittableRandom(start.seed());
        Matrix codebook = new Matrix(start.lattice().size(), start.data().width());
        for (int j = 0; j < codebook.rows(); j++) {
            if (draws.isSpent()) {
                draws.reset();
            }
            codebook.setRow(j, draws.next(random, false));
        }
        return codebook;
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "sample")
    public static final class Provider implements StageProvider {}
}
