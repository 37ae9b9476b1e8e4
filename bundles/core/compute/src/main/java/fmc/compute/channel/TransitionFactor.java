package fmc.compute.channel;

import fmc.api.Matrix;
import fmc.api.chain.Channel;
import fmc.api.data.Runner;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.SparseRow;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightedSampler;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One sparse stochastic matrix of a {@link TransitionOperator}. Its rows are listed on demand, or stored if they will
 * be read many times and fit.
 */
final class TransitionFactor {
    private static final int MOST_STORED = 1 << 22;

    /** The values that make a task worth handing to a thread. */
    private static final int TASK = 1 << 13;

    /** With more, threads would write to neighbouring lines at once, and fight over their cache lines. */
    private static final int MOST_TASKS = 32;

    final int inputs;
    final int outputs;
    private final Channel.Rows rows;
    private final int @Nullable [] starts;
    private final SparseRow stored;

    TransitionFactor(Channel channel) {
        this(channel, null, new SparseRow());
    }

    private TransitionFactor(Channel channel, int @Nullable [] starts, SparseRow stored) {
        this.inputs = channel.inputs();
        this.outputs = channel.outputs();
        this.rows = channel.rows();
        this.starts = starts;
        this.stored = stored;
    }

    TransitionFactor store() {
        if (starts != null) {
            return this;
        }
        SparseRow all = new SparseRow();
        int[] offsets = new int[inputs + 1];
        for (int input = 0; input < inputs; input++) {
            rows.list(input, all);
            offsets[input + 1] = all.to;
            if (all.to > MOST_STORED) {
                return this;
            }
        }
        return new TransitionFactor(new Channel(inputs, outputs, rows), offsets, all);
    }

    /** Something for one thread to pass to {@link #row}. */
    SparseRow cursor() {
        return starts == null ? new SparseRow() : new SparseRow(stored.outputs, stored.probabilities);
    }

    void row(int input, SparseRow cursor) {
        if (starts == null && rows instanceof AxisChannel lines) {
            lines.row(input, cursor);
        } else if (starts == null) {
            cursor.to = 0;
            rows.list(input, cursor);
        } else {
            cursor.from = starts[input];
            cursor.to = starts[input + 1];
        }
    }

    /** The value to expect from each input, P v. */
    double[] expect(double[] values) {
        double[] means = new double[inputs];
        SparseRow row = cursor();
        for (int input = 0; input < inputs; input++) {
            row(input, row);
            double sum = 0;
            for (int e = row.from; e < row.to; e++) {
                sum += row.probabilities[e] * values[row.base + row.outputs[e]];
            }
            means[input] = sum;
        }
        return means;
    }

    /** The mass that reaches each output, Pᵀ v. */
    double[] push(double[] masses) {
        double[] received = new double[outputs];
        SparseRow row = cursor();
        for (int input = 0; input < inputs; input++) {
            double mass = masses[input];
            if (mass != 0) {
                row(input, row);
                for (int e = row.from; e < row.to; e++) {
                    received[row.base + row.outputs[e]] += row.probabilities[e] * mass;
                }
            }
        }
        return received;
    }

    /** The means and variances one step back. */
    BiasedCodebook moments(BiasedCodebook later, Arithmetic arithmetic, Runner runner) {
        Matrix means = new Matrix(inputs, later.width());
        Matrix variances = new Matrix(inputs, later.width());
        Matrix inherited = later.variances();
        inParts(later.width(), runner, (row, input) -> {
            arithmetic.average(row, later.means(), means, input);
            arithmetic.spread(row, later.means(), inherited, means, variances, input);
        });
        return new BiasedCodebook(means, variances);
    }

    /** Pᵀ V. Only lines can be shared among threads, since their outputs are their own. */
    Matrix push(Matrix sums, Arithmetic arithmetic, @Nullable Runner runner) {
        Matrix received = new Matrix(outputs, sums.columns());
        inParts(
                sums.columns(),
                rows instanceof AxisChannel ? runner : null,
                (row, input) -> arithmetic.scatter(row, sums, input, received));
        return received;
    }

    /** Hands over each input with its row, in tasks of whole lines. */
    private void inParts(int width, @Nullable Runner runner, ObjIntConsumer<SparseRow> action) {
        int length = rows instanceof AxisChannel lines ? lines.length : 1;
        int step = length * Math.max(1 + inputs / length / MOST_TASKS, TASK / width / length);
        IntConsumer task = part -> {
            SparseRow row = cursor();
            for (int i = part * step; i < Math.min(inputs, (part + 1) * step); i++) {
                int input = rows instanceof AxisChannel lines ? lines.input(i / length, i % length) : i;
                row(input, row);
                action.accept(row, input);
            }
        };
        int parts = (inputs + step - 1) / step;
        if (runner == null) {
            IntStream.range(0, parts).forEach(task);
        } else {
            runner.map(parts, part -> {
                task.accept(part);
                return part;
            });
        }
    }

    int draw(int input, RandomGenerator random) {
        SparseRow row = cursor();
        row(input, row);
        return row.base + row.outputs[WeightedSampler.from(row.probabilities, row.from, row.to, random)];
    }

    /** The way back by Bayes' theorem, given the inputs' masses. An output with no mass has an empty row. */
    TransitionFactor inverse(double[] prior) {
        double[] received = push(prior);
        SparseRow[] columns = new SparseRow[outputs];
        Arrays.setAll(columns, output -> new SparseRow(new int[1], new double[1]));
        SparseRow row = cursor();
        for (int input = 0; input < inputs; input++) {
            if (prior[input] > 0) {
                row(input, row);
                for (int e = row.from; e < row.to; e++) {
                    double joint = prior[input] * row.probabilities[e];
                    int output = row.base + row.outputs[e];
                    columns[output].add(input, joint > 0 ? joint / received[output] : 0);
                }
            }
        }
        return new TransitionFactor(new Channel(outputs, inputs, (output, entries) -> {
            for (int e = 0; e < columns[output].to; e++) {
                entries.add(columns[output].outputs[e], columns[output].probabilities[e]);
            }
        }));
    }

    /** The same channel on the middle digit of a number whose other digits have these ranges. */
    TransitionFactor lift(int outer, int inner) {
        return new TransitionFactor(new Channel(outer * inputs * inner, outer * outputs * inner, (state, entries) -> {
            int base = state / inner / inputs * outputs * inner + state % inner;
            rows.list(state / inner % inputs, (output, probability) -> entries.add(base + output * inner, probability));
        }));
    }
}
