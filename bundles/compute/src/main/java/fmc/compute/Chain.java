package fmc.compute;

import fmc.api.Matrix;
import fmc.api.chain.Channel;
import fmc.api.data.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** P(j|k) as an operator: a product of sparse stochastic factors [7] that is never multiplied out. */
public final class Chain {
    private final int inputs;
    private final List<Factor> factors;

    private Chain(int inputs, List<Factor> factors) {
        this.inputs = inputs;
        this.factors = factors;
    }

    /** These channels in turn; none at all is the identity. */
    public static Chain of(int inputs, List<Channel> channels) {
        Chain chain = new Chain(inputs, List.of());
        for (Channel channel : channels) {
            chain = chain.then(new Chain(channel.inputs(), List.of(new Factor(channel))));
        }
        return chain;
    }

    /** A chain that sends each input to one output. */
    public static Chain mapping(int inputs, int outputs, IntUnaryOperator function) {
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

    public Chain then(Chain next) {
        if (next.inputs != outputs()) {
            throw new IllegalArgumentException(outputs() + " outputs cannot feed " + next.inputs + " inputs");
        }
        List<Factor> all = new ArrayList<>(factors);
        all.addAll(next.factors);
        return new Chain(inputs, all);
    }

    /** The same chain, faster to apply once per row of data. */
    public Chain store() {
        return new Chain(inputs, factors.stream().map(Factor::store).toList());
    }

    /** The same chain on one code of a tuple, with so many tuples of the codes before it and after it. */
    public Chain lift(int outer, int inner) {
        return new Chain(
                outer * inputs * inner,
                factors.stream().map(factor -> factor.lift(outer, inner)).toList());
    }

    /** The chain folded back by Bayes' theorem [6], given the inputs' masses. */
    public Chain inverse(double[] prior) {
        List<Factor> back = new ArrayList<>();
        double[] masses = prior;
        for (Factor factor : factors) {
            back.add(0, factor.inverse(masses));
            masses = factor.push(masses);
        }
        return new Chain(outputs(), back);
    }

    /** Σ_j P(j|k) values_j for each k. The identity returns its argument, as in all that follow. */
    public double[] expect(double[] values) {
        double[] means = values;
        for (int f = factors.size() - 1; f >= 0; f--) {
            means = factors.get(f).expect(means);
        }
        return means;
    }

    /** Σ_k P(j|k) masses_k for each j. */
    public double[] push(double[] masses) {
        double[] received = masses;
        for (Factor factor : factors) {
            received = factor.push(received);
        }
        return received;
    }

    /** P(·|k). */
    public double[] row(int input) {
        double[] unit = new double[inputs];
        unit[input] = 1;
        return push(unit);
    }

    /** P(j|·). */
    public double[] column(int output) {
        double[] unit = new double[outputs()];
        unit[output] = 1;
        return expect(unit);
    }

    public int draw(int input, RandomGenerator random) {
        int state = input;
        for (Factor factor : factors) {
            state = factor.draw(state, random);
        }
        return state;
    }

    /** P V, for a row of V per output. */
    public Matrix expect(Matrix values) {
        Arithmetic arithmetic = arithmeticFor(values, outputs());
        Matrix result = values;
        for (int f = factors.size() - 1; f >= 0; f--) {
            Factor factor = factors.get(f);
            Matrix means = new Matrix(factor.inputs, values.columns());
            Entries row = factor.cursor();
            for (int input = 0; input < factor.inputs; input++) {
                factor.row(input, row);
                arithmetic.average(row, result, means, input);
            }
            result = means;
        }
        return result;
    }

    /** Pᵀ V, for a row of V per input. */
    public Matrix push(Matrix sums) {
        return push(sums, null);
    }

    /** The same to the bit, on some threads if there are any. */
    public Matrix push(Matrix sums, @Nullable Runner runner) {
        Arithmetic arithmetic = arithmeticFor(sums, inputs);
        Matrix result = sums;
        for (Factor factor : factors) {
            result = factor.push(result, arithmetic, runner);
        }
        return result;
    }

    /**
     * m_k = Σ_j P(j|k) w_j and each column's variance about it. The law of total variance carries them through each
     * factor, since E[w²] − m² would lose the fine structure of clusters that are far apart.
     */
    public Targets moments(Targets received, Runner runner) {
        Arithmetic arithmetic = arithmeticFor(received.means(), outputs());
        Targets result = received;
        for (int f = factors.size() - 1; f >= 0; f--) {
            result = factors.get(f).moments(result, arithmetic, runner);
        }
        return result;
    }

    private Arithmetic arithmeticFor(Matrix matrix, int rows) {
        if (matrix.rows() != rows) {
            throw new IllegalArgumentException("a " + matrix + " for " + rows + " states");
        }
        return Simd.forWork(factors.size() * Math.sqrt(inputs) * matrix.values().length);
    }
}
