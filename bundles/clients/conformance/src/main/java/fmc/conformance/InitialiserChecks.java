package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.api.data.Dataset;
import java.util.List;

final class InitialiserChecks {
    private static final int ROWS = 200;

    private InitialiserChecks() {}

    static void of(Checks checks, Initialiser initialiser) {
        List<Lattice> lattices = Expect.accepted(
                Samples.lattices(), lattice -> initialiser.codebook(new Trial(Samples.data(ROWS), lattice)));
        checks.that("there is a finite vector per code, even with fewer rows than codes", () -> {
            for (Lattice lattice : lattices) {
                for (int rows : new int[] {ROWS, 2}) {
                    Matrix codebook = initialiser.codebook(new Trial(Samples.data(rows), lattice));
                    Expect.shape("the codebook", codebook, lattice.size(), Samples.WIDTH);
                    Expect.finite(codebook.values());
                }
            }
        });
        Samples.steadyOnData(
                checks,
                "codebooks",
                () -> Samples.data(ROWS),
                data -> initialiser.codebook(new Trial(data, lattices.get(0))).values());
    }

    /** No transforms, and a refinement that leaves the codebook as it is. */
    record Trial(Dataset data, Lattice lattice) implements Initialiser.Start {
        @Override
        public ErrorFunction error() {
            return new Samples.Squared();
        }

        @Override
        public long seed() {
            return Samples.SEED;
        }

        @Override
        public Matrix transformed(Matrix vectors, List<String> names) {
            return vectors.copy();
        }

        @Override
        public Matrix refined(Matrix codebook, int epochs) {
            return codebook.copy();
        }
    }
}
