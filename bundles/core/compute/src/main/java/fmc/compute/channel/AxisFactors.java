package fmc.compute.channel;

import fmc.api.chain.Axis;
import fmc.api.chain.Channel;
import fmc.api.chain.RegularLattice;
import fmc.compute.simd.SparseRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Splits a separable kernel, such as a Gaussian, into one stochastic matrix per axis of the lattice, so that it is
 * never applied to every pair of codes.
 */
final class AxisFactors {
    private AxisFactors() {}

    static List<Channel> of(RegularLattice lattice, DoubleUnaryOperator weight) {
        List<Axis> axes = lattice.axes();
        if (lattice.staggered()) {
            return staggered(axes.get(0), axes.get(1), weight);
        }
        List<Channel> factors = new ArrayList<>();
        int size = lattice.size();
        int remaining = size;
        for (Axis axis : axes) {
            remaining /= axis.size();
            factors.add(new Channel(size, size, new Along(size, new Line(axis, 0, remaining, weight))));
        }
        return factors;
    }

    /** First to a row, remembering whether its parity changed; then along it, half a step off if it did. */
    private static List<Channel> staggered(Axis rows, Axis columns, DoubleUnaryOperator weight) {
        int size = rows.size() * columns.size();
        Line[] along = {
            new Line(columns, -0.5, 1, weight), new Line(columns, 0, 1, weight), new Line(columns, 0.5, 1, weight)
        };
        return List.of(
                new Channel(size, 2 * size, new ToRow(new Line(rows, 0, columns.size(), weight), along)),
                new Channel(2 * size, size, new ToColumn(rows.size(), along)));
    }

    /** One axis of a grid. */
    private static final class Along extends AxisChannel {
        private final Line line;

        Along(int size, Line line) {
            super(size / line.axis.size(), line.axis.size());
            this.line = line;
        }

        @Override
        int input(int number, int place) {
            return (number / line.stride * length + place) * line.stride + number % line.stride;
        }

        @Override
        void row(int code, SparseRow cursor) {
            int index = code / line.stride % length;
            line.row(index, code - index * line.stride, cursor);
        }
    }

    /** A row's share is in proportion to the weight that lies along it, which differs by column near an edge. */
    private static final class ToRow extends AxisChannel {
        private final Line down;
        private final Line[] along;

        ToRow(Line down, Line[] along) {
            super(down.stride, down.axis.size());
            this.down = down;
            this.along = along;
        }

        @Override
        int input(int column, int row) {
            return row * count + column;
        }

        @Override
        void row(int code, SparseRow cursor) {
            int row = code / count;
            int column = code % count;
            double[] shares = {along[1].totals[column], along[2 - 2 * (row & 1)].totals[column]};
            double total = shares[0] * down.byParity[0][row] + shares[1] * down.byParity[1][row];
            shares[0] /= total;
            shares[1] /= total;
            int lowest = down.lowest(row);
            cursor.resize(down.highest(row) - lowest + 1);
            cursor.base = column;
            for (int e = 0, offset = lowest; e < cursor.to; e++, offset++) {
                cursor.outputs[e] = ((offset & 1) * length + down.wrap(row + offset)) * count;
                cursor.probabilities[e] = down.weight(offset) * shares[offset & 1];
            }
        }
    }

    private static final class ToColumn extends AxisChannel {
        private final Line[] along;
        private final int width;

        ToColumn(int rows, Line[] along) {
            super(rows, 2 * along[0].axis.size());
            this.along = along;
            width = length / 2;
        }

        @Override
        int input(int row, int place) {
            return (place / width * count + row) * width + place % width;
        }

        @Override
        void row(int state, SparseRow cursor) {
            int row = state / width % count;
            along[state < count * width ? 1 : 2 * (row & 1)].row(state % width, row * width, cursor);
        }
    }

    /** The weights along one axis by offset, without the zeros at either end. */
    private static final class Line {
        /** A longer axis works its rows out as they are wanted. */
        private static final int MOST_STORED = 1024;

        final Axis axis;
        final int stride;
        final double[] weights;
        final double[] totals;
        final int least;

        /** The totals over even offsets, and over odd ones. */
        final double[][] byParity;

        private final SparseRow[] stored;

        Line(Axis axis, double shift, int stride, DoubleUnaryOperator weight) {
            this.axis = axis;
            this.stride = stride;
            int from = Stencil.leastOffset(axis);
            double[] all = new double[Stencil.offsets(axis)];
            Arrays.setAll(all, i -> weight.applyAsDouble(axis.squared(from + i + shift)));
            int start = 0;
            int end = all.length;
            while (start < end && all[start] == 0) {
                start++;
            }
            while (end > start && all[end - 1] == 0) {
                end--;
            }
            least = from + start;
            weights = Arrays.copyOfRange(all, start, end);
            totals = new double[axis.size()];
            byParity = new double[2][axis.size()];
            for (int index = 0; index < totals.length; index++) {
                for (int offset = lowest(index); offset <= highest(index); offset++) {
                    totals[index] += weight(offset);
                    byParity[offset & 1][index] += weight(offset);
                }
            }
            stored = new SparseRow[axis.size() <= MOST_STORED ? axis.size() : 0];
            Arrays.setAll(stored, index -> fill(index, new SparseRow()));
        }

        int lowest(int index) {
            return axis.wraps() ? least : Math.max(least, -index);
        }

        int highest(int index) {
            int greatest = least + weights.length - 1;
            return axis.wraps() ? greatest : Math.min(greatest, axis.size() - 1 - index);
        }

        double weight(int offset) {
            return weights[offset - least];
        }

        int wrap(int index) {
            return Stencil.wrap(index, totals.length);
        }

        void row(int index, int base, SparseRow cursor) {
            if (stored.length == 0) {
                fill(index, cursor);
            } else {
                cursor.outputs = stored[index].outputs;
                cursor.probabilities = stored[index].probabilities;
                cursor.to = stored[index].to;
            }
            cursor.base = base;
        }

        private SparseRow fill(int index, SparseRow entries) {
            double share = totals[index] > 0 ? 1 / totals[index] : 0;
            int lowest = lowest(index);
            entries.resize(Math.max(0, highest(index) - lowest + 1));
            for (int e = 0; e < entries.to; e++) {
                entries.outputs[e] = wrap(index + lowest + e) * stride;
                entries.probabilities[e] = weight(lowest + e) * share;
            }
            return entries;
        }
    }
}
