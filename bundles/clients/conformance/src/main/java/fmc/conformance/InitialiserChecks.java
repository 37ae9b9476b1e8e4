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
                TrialInputs.lattices(), lattice -> initialiser.codebook(new Trial(TrialInputs.data(ROWS), lattice)));
        checks.that("there is a finite vector per code, even with fewer rows than codes", () -> {
            for (Lattice lattice : lattices) {
                for (int rows : new int[] {ROWS, 2}) {
                    Matrix codebook = initialiser.codebook(new Trial(TrialInputs.data(rows), lattice));
                    Expect.shape("the codebook", codebook, lattice.size(), TrialInputs.WIDTH);
                    Expect.finite(codebook.values());
                }
            }
        });
        TrialInputs.repeatableOnData(
                checks,
                "codebooks",
                () -> TrialInputs.data(ROWS),
                data -> initialiser.codebook(new Trial(data, lattices.get(0))).values());
    }

    /** No transforms, and a refinement that leaves the codebook as it is. */
    record Trial(Dataset data, Lattice lattice) implements Initialiser.Start {
        @Override
        public ErrorFunction error() {
            return new TrialInputs.Squared();
        }

        @Override
        public long seed() {
            return TrialInputs.SEED;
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
