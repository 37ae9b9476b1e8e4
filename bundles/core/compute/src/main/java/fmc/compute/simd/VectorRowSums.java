package fmc.compute.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of {@link RowSums}. {@link VectorScoreLoops} says how such loops must be written. */
final class VectorRowSums {
    private static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;

    private VectorRowSums() {}

    static void add(float[] from, int fromAt, float[] table, int a, int b, int c, int d, float[] to, int length) {
        for (int i = 0; i < length; i += F.length()) {
            FloatVector.fromArray(F, from, fromAt + i)
                    .add(FloatVector.fromArray(F, table, a + i))
                    .add(FloatVector.fromArray(F, table, b + i))
                    .add(FloatVector.fromArray(F, table, c + i))
                    .add(FloatVector.fromArray(F, table, d + i))
                    .intoArray(to, i);
        }
    }
}
