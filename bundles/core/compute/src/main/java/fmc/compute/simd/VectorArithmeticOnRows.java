package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import fmc.api.data.Block;
import java.util.Objects;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The float64 loops that read a block's rows, on the Vector API. {@link VectorScoreLoops} says how such loops must be written. */
abstract class VectorArithmeticOnRows extends VectorSparseLoops implements Arithmetic {
    static final VectorSpecies<Double> D = DoubleVector.SPECIES_PREFERRED;
    static final int DOUBLES = D.length();

    private static final VectorSpecies<Float> HALF = F.withShape(VectorShape.forBitSize(F.vectorBitSize() / 2));

    @Override
    public void gather(
            Block block,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors) {
        float[] floats = block.floats();
        int whole = block.width() - block.width() % DOUBLES;
        if (whole > 0 && floats != null) {
            gatherFloats(floats, list, from, to, codes, weights, means, sums, errors);
        } else if (whole > 0) {
            gatherDoubles(Objects.requireNonNull(block.doubles()), list, from, to, codes, weights, means, sums, errors);
        }
        for (int c = whole; c < block.width(); c++) {
            ScalarArithmetic.gatherColumn(block, c, list, from, to, codes, weights, means, sums, errors);
        }
    }

    /** A method for each precision: JDK 17 boxes a vector that may come from either. */
    private static void gatherFloats(
            float[] values,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors) {
        int width = errors.length;
        for (int i = from; i < to; i++) {
            int row = list[i] * width;
            int code = codes[list[i]] * width;
            DoubleVector weight = DoubleVector.broadcast(D, weights[list[i]]);
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = (DoubleVector)
                        FloatVector.fromArray(HALF, values, row + c).convertShape(VectorOperators.F2D, D, 0);
                DoubleVector offset = x.sub(DoubleVector.fromArray(D, means, code + c));
                DoubleVector.fromArray(D, sums, code + c).add(weight.mul(x)).intoArray(sums, code + c);
                DoubleVector.fromArray(D, errors, c)
                        .add(weight.mul(offset.mul(offset)))
                        .intoArray(errors, c);
            }
        }
    }

    private static void gatherDoubles(
            double[] values,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors) {
        int width = errors.length;
        for (int i = from; i < to; i++) {
            int row = list[i] * width;
            int code = codes[list[i]] * width;
            DoubleVector weight = DoubleVector.broadcast(D, weights[list[i]]);
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = DoubleVector.fromArray(D, values, row + c);
                DoubleVector offset = x.sub(DoubleVector.fromArray(D, means, code + c));
                DoubleVector.fromArray(D, sums, code + c).add(weight.mul(x)).intoArray(sums, code + c);
                DoubleVector.fromArray(D, errors, c)
                        .add(weight.mul(offset.mul(offset)))
                        .intoArray(errors, c);
            }
        }
    }

    @Override
    public void addRounded(
            Block block, int[] list, int from, int to, int[] codes, double sign, double[] shifts, double[] sums) {
        float[] floats = block.floats();
        int whole = shifts.length - shifts.length % DOUBLES;
        if (whole > 0 && floats != null) {
            addRounded(floats, list, from, to, codes, sign, shifts, sums);
        } else if (whole > 0) {
            addRounded(Objects.requireNonNull(block.doubles()), list, from, to, codes, sign, shifts, sums);
        }
        ScalarArithmetic.addRounded(block, whole, list, from, to, codes, sign, shifts, sums);
    }

    private static void addRounded(
            float[] values, int[] list, int from, int to, int[] codes, double sign, double[] shifts, double[] sums) {
        int width = shifts.length;
        DoubleVector signs = DoubleVector.broadcast(D, sign);
        for (int i = from; i < to; i++) {
            int row = list[i] * width;
            int code = codes[list[i]] * width;
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = (DoubleVector)
                        FloatVector.fromArray(HALF, values, row + c).convertShape(VectorOperators.F2D, D, 0);
                DoubleVector shift = DoubleVector.fromArray(D, shifts, c);
                timesPlus(x.add(shift).sub(shift), signs, DoubleVector.fromArray(D, sums, code + c))
                        .intoArray(sums, code + c);
            }
        }
    }

    private static void addRounded(
            double[] values, int[] list, int from, int to, int[] codes, double sign, double[] shifts, double[] sums) {
        int width = shifts.length;
        DoubleVector signs = DoubleVector.broadcast(D, sign);
        for (int i = from; i < to; i++) {
            int row = list[i] * width;
            int code = codes[list[i]] * width;
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = DoubleVector.fromArray(D, values, row + c);
                DoubleVector shift = DoubleVector.fromArray(D, shifts, c);
                timesPlus(x.add(shift).sub(shift), signs, DoubleVector.fromArray(D, sums, code + c))
                        .intoArray(sums, code + c);
            }
        }
    }

    @Override
    public void partialSquares(Block block, int row, double[] means, int code, double[] parts) {
        int width = block.width();
        float[] floats = block.floats();
        if (floats != null) {
            partialSquares(floats, row * width, means, code * width, width & -PARTS, parts);
        } else {
            partialSquares(
                    Objects.requireNonNull(block.doubles()), row * width, means, code * width, width & -PARTS, parts);
        }
    }

    private static void partialSquares(float[] values, int from, double[] means, int at, int length, double[] parts) {
        for (int part = 0; part < PARTS; part += DOUBLES) {
            DoubleVector sum = DoubleVector.zero(D);
            for (int c = part; c < length; c += PARTS) {
                DoubleVector offset = DoubleVector.fromArray(D, means, at + c)
                        .sub(FloatVector.fromArray(HALF, values, from + c).convertShape(VectorOperators.F2D, D, 0));
                sum = offset.mul(offset).add(sum);
            }
            DoubleVector.zero(D).add(sum).intoArray(parts, part);
        }
    }

    private static void partialSquares(double[] values, int from, double[] means, int at, int length, double[] parts) {
        for (int part = 0; part < PARTS; part += DOUBLES) {
            DoubleVector sum = DoubleVector.zero(D);
            for (int c = part; c < length; c += PARTS) {
                DoubleVector offset =
                        DoubleVector.fromArray(D, means, at + c).sub(DoubleVector.fromArray(D, values, from + c));
                sum = offset.mul(offset).add(sum);
            }
            DoubleVector.zero(D).add(sum).intoArray(parts, part);
        }
    }

    @Override
    public void summarise(Block block, int from, int to, double[] sums, double[] least, double[] most) {
        float[] floats = block.floats();
        int whole = sums.length - sums.length % DOUBLES;
        if (whole > 0 && floats != null) {
            summarise(floats, from, to, sums, least, most);
        } else if (whole > 0) {
            summarise(Objects.requireNonNull(block.doubles()), from, to, sums, least, most);
        }
        ScalarArithmetic.summarise(block, whole, from, to, sums, least, most);
    }

    private static void summarise(float[] values, int from, int to, double[] sums, double[] least, double[] most) {
        int width = sums.length;
        for (int r = from; r < to; r++) {
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = (DoubleVector)
                        FloatVector.fromArray(HALF, values, r * width + c).convertShape(VectorOperators.F2D, D, 0);
                DoubleVector.fromArray(D, sums, c).add(x).intoArray(sums, c);
                DoubleVector.fromArray(D, least, c).min(x).intoArray(least, c);
                DoubleVector.fromArray(D, most, c).max(x).intoArray(most, c);
            }
        }
    }

    private static void summarise(double[] values, int from, int to, double[] sums, double[] least, double[] most) {
        int width = sums.length;
        for (int r = from; r < to; r++) {
            for (int c = 0; c <= width - DOUBLES; c += DOUBLES) {
                DoubleVector x = DoubleVector.fromArray(D, values, r * width + c);
                DoubleVector.fromArray(D, sums, c).add(x).intoArray(sums, c);
                DoubleVector.fromArray(D, least, c).min(x).intoArray(least, c);
                DoubleVector.fromArray(D, most, c).max(x).intoArray(most, c);
            }
        }
    }

    @Override
    public void centre(Block block, int row, double[] origin, double scale, double[] into, int at) {
        float[] floats = block.floats();
        int whole = origin.length - origin.length % DOUBLES;
        if (whole > 0 && floats != null) {
            centre(floats, row * origin.length, origin, scale, into, at);
        } else if (whole > 0) {
            centre(Objects.requireNonNull(block.doubles()), row * origin.length, origin, scale, into, at);
        }
        ScalarArithmetic.centre(block, whole, row, origin, scale, into, at);
    }

    private static void centre(float[] values, int from, double[] origin, double scale, double[] into, int at) {
        DoubleVector scales = DoubleVector.broadcast(D, scale);
        for (int c = 0; c <= origin.length - DOUBLES; c += DOUBLES) {
            DoubleVector x = (DoubleVector)
                    FloatVector.fromArray(HALF, values, from + c).convertShape(VectorOperators.F2D, D, 0);
            x.sub(DoubleVector.fromArray(D, origin, c)).mul(scales).intoArray(into, at + c);
        }
    }

    private static void centre(double[] values, int from, double[] origin, double scale, double[] into, int at) {
        DoubleVector scales = DoubleVector.broadcast(D, scale);
        for (int c = 0; c <= origin.length - DOUBLES; c += DOUBLES) {
            DoubleVector x = DoubleVector.fromArray(D, values, from + c);
            x.sub(DoubleVector.fromArray(D, origin, c)).mul(scales).intoArray(into, at + c);
        }
    }

    @Override
    public double narrow(double[] values, int from, double[] origin, double scale, float[] into, int at) {
        int whole = origin.length - origin.length % DOUBLES;
        DoubleVector scales = DoubleVector.broadcast(D, scale);
        DoubleVector zero = DoubleVector.zero(D);
        DoubleVector sum = zero;
        for (int c = 0; c < whole; c += DOUBLES) {
            DoubleVector x = DoubleVector.fromArray(D, values, from + c)
                    .sub(DoubleVector.fromArray(D, origin, c))
                    .mul(scales);
            ((FloatVector) x.convertShape(VectorOperators.D2F, HALF, 0)).intoArray(into, at + c);
            sum = timesPlus(x, x, sum);
        }
        return zero.add(sum).reduceLanes(VectorOperators.ADD)
                + ScalarArithmetic.narrow(values, whole, from, origin, scale, into, at);
    }
}
