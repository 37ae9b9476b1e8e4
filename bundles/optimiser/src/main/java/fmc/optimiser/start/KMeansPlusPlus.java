package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Arthur and Vassilvitskii (2007), in its greedy form. */
@Description(
        "Starts from rows drawn by their squared distance from those already chosen, keeping the best of a few draws each time.")
public record KMeansPlusPlus(
        @Param(value = "The draws for each code; left out, 2 + ln(codes)", otherwise = "null", min = 1, max = 64)
        @Nullable
        Integer trials)
        implements Initialiser {
    @Override
    public Matrix codebook(Start start) {
        int size = start.lattice().size();
        Seeding seeding = new Seeding(start.data(), size);
        SplittableRandom random = new SplittableRandom(start.seed());
        for (int j = 0; j < size; j++) {
            seeding.add(j == 0 ? 1 : trials != null ? trials : 2 + (int) Math.log(size), random);
        }
        return seeding.codebook();
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "kmeans++")
    public static final class Provider implements StageProvider {}
}
