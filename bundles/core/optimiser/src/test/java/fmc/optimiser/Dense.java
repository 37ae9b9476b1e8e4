package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The definitions, with dense matrices and no short cuts. */
final class Dense {
    private Dense() {}

    static double[][] kernel(FoldedChain chain, int branch) {
        return IntStream.range(
                        0, chain.pipeline().branches().get(branch).lattice().size())
                .mapToObj(k -> chain.neighbourhood(branch, k))
                .toArray(double[][]::new);
    }

    static double[] times(double[] law, double[][] kernel) {
        double[] out = new double[kernel[0].length];
        for (int k = 0; k < law.length; k++) {
            for (int j = 0; j < out.length; j++) {
                out[j] += law[k] * kernel[k][j];
            }
        }
        return out;
    }

    /** e_k(x). */
    static double[] costs(double[] row, double[][] kernel, Matrix codebook, ErrorFunction error) {
        return Arrays.stream(kernel)
                .mapToDouble(law -> IntStream.range(0, law.length)
                        .mapToDouble(j -> law[j] * error.between(row, codebook.row(j)))
                        .sum())
                .toArray();
    }

    /** p(x) P(j|x), by row. */
    static double[][] joint(Dataset data, IntFunction<double[]> received) {
        int rows = (int) data.rows();
        double total = IntStream.range(0, rows).mapToDouble(data::weight).sum();
        return IntStream.range(0, rows)
                .mapToObj(x -> Arrays.stream(received.apply(x))
                        .map(p -> p * data.weight(x) / total)
                        .toArray())
                .toArray(double[][]::new);
    }

    static double[][] joint(FoldedChain chain, Dataset data) {
        double[][] kernel = kernel(chain, 0);
        return joint(data, x -> {
            double[] law = new double[kernel.length];
            ((CostEncoder) chain.pipeline().encoder())
                    .encode(
                            costs(
                                    data.row(x),
                                    kernel,
                                    chain.state().codebooks().get(0),
                                    chain.pipeline().error()),
                            law);
            return times(law, kernel);
        });
    }

    static double cellError(double[][] joint, int j, Dataset data, ErrorFunction error, double[] vector) {
        return IntStream.range(0, joint.length)
                .mapToDouble(x -> joint[x][j] * error.between(data.row(x), vector))
                .sum();
    }

    static double folded(double[][] joint, Dataset data, ErrorFunction error) {
        double sum = 0;
        for (int j = 0; j < joint[0].length; j++) {
            int state = j;
            double mass = Arrays.stream(joint).mapToDouble(row -> row[state]).sum();
            for (int back = 0; back < joint.length; back++) {
                sum += joint[back][j] == 0
                        ? 0
                        : joint[back][j] / mass * cellError(joint, j, data, error, data.row(back));
            }
        }
        return sum;
    }
}
