package fmc.compute.channel;

import fmc.api.Matrix;
import fmc.api.chain.Channel;
import fmc.api.data.Runner;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.simd.SparseRow;
import fmc.compute.stats.BiasedCodebook;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The probabilities P(j|k) that a code k is received as j, whether through a map's neighbourhood or a noisy channel.
 * They are held as a product of sparse stochastic matrices that is never multiplied out. Luttrell (1994), equation 7.
 */
public final class TransitionOperator {
    private final int inputs;
    private final List<TransitionFactor> factors;

    private TransitionOperator(int inputs, List<TransitionFactor> factors) {
        this.inputs = inputs;
        this.factors = factors;
    }

    /** These channels in turn; none at all is the identity. */
    public static TransitionOperator of(int inputs, List<Channel> channels) {
        TransitionOperator operator = new TransitionOperator(inputs, List.of());
        for (Channel channel : channels) {
            operator = operator.then(new TransitionOperator(channel.inputs(), List.of(new TransitionFactor(channel))));
        }
        return operator;
    }

    /** An operator that sends each input to one output. */
    public static TransitionOperator mapping(int inputs, int outputs, IntUnaryOperator function) {
        return of(
                inputs,
                List.of(new Channel(inputs, outputs, (input, entries) -> entries.add(function.applyAsInt(input), 1))));
    }

    public int inputs() {
        return inputs;
    }

    public int outputs() {
        return factors.isEmpty() ? inputs : factors.get(factors.size() - 1).outputs;
    }

    public boolean isIdentity() {
        return factors.isEmpty();
    }

    public TransitionOperator then(TransitionOperator next) {
        if (next.inputs != outputs()) {
            throw new IllegalArgumentException(outputs() + " outputs cannot feed " + next.inputs + " inputs");
        }
        List<TransitionFactor> all = new ArrayList<>(factors);
        all.addAll(next.factors);
        return new TransitionOperator(inputs, all);
    }

    /** The same operator with its rows stored, which is faster to apply once per row of data. */
    public TransitionOperator store() {
        return new TransitionOperator(
                inputs, factors.stream().map(TransitionFactor::store).toList());
    }

    /** The same operator on one code of a tuple, with so many tuples of the codes before it and after it. */
    public TransitionOperator lift(int outer, int inner) {
        return new TransitionOperator(
                outer * inputs * inner,
                factors.stream().map(factor -> factor.lift(outer, inner)).toList());
    }

    /** The way back, P(k|j), by Bayes' theorem from the inputs' masses. Luttrell (1994), equation 6. */
    public TransitionOperator inverse(double[] prior) {
        List<TransitionFactor> back = new ArrayList<>();
        double[] masses = prior;
        for (TransitionFactor factor : factors) {
            back.add(0, factor.inverse(masses));
            masses = factor.push(masses);
        }
        return new TransitionOperator(outputs(), back);
    }

    /**
     * The value to expect after sending each code k: Σ_j P(j|k) values_j. The identity returns its argument, as in all
     * that follow.
     */
    public double[] expect(double[] values) {
        double[] means = values;
        for (int f = factors.size() - 1; f >= 0; f--) {
            means = factors.get(f).expect(means);
        }
        return means;
    }

    /** The mass that reaches each received code j: Σ_k P(j|k) masses_k. */
    public double[] push(double[] masses) {
        double[] received = masses;
        for (TransitionFactor factor : factors) {
            received = factor.push(received);
        }
        return received;
    }

    /** Where one code may be received: P(j|k) for each j. */
    public double[] row(int input) {
        double[] unit = new double[inputs];
        unit[input] = 1;
        return push(unit);
    }

    /** How one code may be reached: P(j|k) for each k. */
    public double[] column(int output) {
        double[] unit = new double[outputs()];
        unit[output] = 1;
        return expect(unit);
    }

    public int draw(int input, RandomGenerator random) {
        int state = input;
        for (TransitionFactor factor : factors) {
            state = factor.draw(state, random);
        }
        return state;
    }

    /** The same expectation for vectors, P V, with a row of V per output. */
    public Matrix expect(Matrix values) {
        Arithmetic arithmetic = arithmeticFor(values, outputs());
        Matrix result = values;
        for (int f = factors.size() - 1; f >= 0; f--) {
            TransitionFactor factor = factors.get(f);
            Matrix means = new Matrix(factor.inputs, values.columns());
            SparseRow row = factor.cursor();
            for (int input = 0; input < factor.inputs; input++) {
                factor.row(input, row);
                arithmetic.average(row, result, means, input);
            }
            result = means;
        }
        return result;
    }

    /** What reaches each output, Pᵀ V, with a row of V per input. */
    public Matrix push(Matrix sums) {
        return push(sums, null);
    }

    /** The same to the bit, on some threads if there are any. */
    public Matrix push(Matrix sums, @Nullable Runner runner) {
        Arithmetic arithmetic = arithmeticFor(sums, inputs);
        Matrix result = sums;
        for (TransitionFactor factor : factors) {
            result = factor.push(result, arithmetic, runner);
        }
        return result;
    }

    /**
     * The mean vector that each code is received as, m_k = Σ_j P(j|k) w_j, and each column's variance about it. The law
     * of total variance carries them through each factor, since E[w²] − m² would lose the fine structure of clusters
     * that are far apart.
     */
    public BiasedCodebook moments(BiasedCodebook received, Runner runner) {
        Arithmetic arithmetic = arithmeticFor(received.means(), outputs());
        BiasedCodebook result = received;
        for (int f = factors.size() - 1; f >= 0; f--) {
            result = factors.get(f).moments(result, arithmetic, runner);
        }
        return result;
    }

    private Arithmetic arithmeticFor(Matrix matrix, int rows) {
        if (matrix.rows() != rows) {
            throw new IllegalArgumentException("a " + matrix + " for " + rows + " states");
        }
        // Training applies an operator like this in each of ten or more epochs.
        return Simd.forWork(10 * factors.size() * Math.sqrt(inputs) * matrix.values().length);
    }
}
