package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import jdk.incubator.vector.FloatVector;

/** The loop that scores codes for a sparse row. {@link VectorScoreLoops} says how such loops must be written. */
abstract class VectorSparseLoops extends VectorGroupLoops {
    /** Eight vectors of codes at a time while there are so many, with their sums in registers. */
    @Override
    public void sparseScore(float[] values, int[] columns, int from, int to, float[] table, float[] products) {
        int codes = products.length;
        int k = 0;
        for (; k + 8 * FLOATS <= codes; k += 8 * FLOATS) {
            FloatVector a0 = FloatVector.zero(F);
            FloatVector a1 = a0;
            FloatVector a2 = a0;
            FloatVector a3 = a0;
            FloatVector a4 = a0;
            FloatVector a5 = a0;
            FloatVector a6 = a0;
            FloatVector a7 = a0;
            for (int i = from; i < to; i++) {
                FloatVector x = FloatVector.broadcast(F, values[i]);
                int at = columns[i] * codes + k;
                a0 = timesPlus(x, FloatVector.fromArray(F, table, at), a0);
                a1 = timesPlus(x, FloatVector.fromArray(F, table, at + FLOATS), a1);
                a2 = timesPlus(x, FloatVector.fromArray(F, table, at + 2 * FLOATS), a2);
                a3 = timesPlus(x, FloatVector.fromArray(F, table, at + 3 * FLOATS), a3);
                a4 = timesPlus(x, FloatVector.fromArray(F, table, at + 4 * FLOATS), a4);
                a5 = timesPlus(x, FloatVector.fromArray(F, table, at + 5 * FLOATS), a5);
                a6 = timesPlus(x, FloatVector.fromArray(F, table, at + 6 * FLOATS), a6);
                a7 = timesPlus(x, FloatVector.fromArray(F, table, at + 7 * FLOATS), a7);
            }
            FloatVector.zero(F).add(a0).intoArray(products, k);
            FloatVector.zero(F).add(a1).intoArray(products, k + FLOATS);
            FloatVector.zero(F).add(a2).intoArray(products, k + 2 * FLOATS);
            FloatVector.zero(F).add(a3).intoArray(products, k + 3 * FLOATS);
            FloatVector.zero(F).add(a4).intoArray(products, k + 4 * FLOATS);
            FloatVector.zero(F).add(a5).intoArray(products, k + 5 * FLOATS);
            FloatVector.zero(F).add(a6).intoArray(products, k + 6 * FLOATS);
            FloatVector.zero(F).add(a7).intoArray(products, k + 7 * FLOATS);
        }
        if (k < codes) {
            sparseScoreRest(values, columns, from, to, table, products, k);
        }
    }

    private static void sparseScoreRest(
            float[] values, int[] columns, int from, int to, float[] table, float[] products, int first) {
        for (int k = first; k < products.length; k += FLOATS) {
            FloatVector sum = FloatVector.zero(F);
            for (int i = from; i < to; i++) {
                FloatVector x = FloatVector.broadcast(F, values[i]);
                sum = timesPlus(x, FloatVector.fromArray(F, table, columns[i] * products.length + k), sum);
            }
            FloatVector.zero(F).add(sum).intoArray(products, k);
        }
    }
}
