package fmc.compute;

import fmc.api.chain.Axis;
import fmc.api.chain.Channel;
import fmc.api.chain.RegularLattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A separable kernel as one stochastic factor per axis. */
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
            int stride = remaining;
            Line line = new Line(axis, 0, weight);
            factors.add(new Channel(size, size, (code, entries) -> {
                int index = code / stride % axis.size();
                line.list(index, code - index * stride, stride, entries);
            }));
        }
        return factors;
    }

    /** First to a row, remembering whether its parity changed; then along it, half a step off if it did. */
    private static List<Channel> staggered(Axis rows, Axis columns, DoubleUnaryOperator weight) {
        int width = columns.size();
        int size = rows.size() * width;
        Line down = new Line(rows, 0, weight);
        Line[] along = {new Line(columns, -0.5, weight), new Line(columns, 0, weight), new Line(columns, 0.5, weight)};
        Channel toRow = new Channel(size, 2 * size, (code, entries) -> {
            int row = code / width;
            int column = code % width;
            double same = along[1].totals[column];
            double other = along[2 - 2 * (row & 1)].totals[column];
            double total = 0;
            for (int offset = down.lowest(row); offset <= down.highest(row); offset++) {
                total += down.weight(offset) * ((offset & 1) == 0 ? same : other);
            }
            same /= total;
            other /= total;
            for (int offset = down.lowest(row); offset <= down.highest(row); offset++) {
                entries.add(
                        (offset & 1) * size + down.wrap(row + offset) * width + column,
                        down.weight(offset) * ((offset & 1) == 0 ? same : other));
            }
        });
        Channel toColumn = new Channel(2 * size, size, (state, entries) -> {
            int row = state % size / width;
            along[state < size ? 1 : 2 * (row & 1)].list(state % width, row * width, 1, entries);
        });
        return List.of(toRow, toColumn);
    }

    /** The weights along one axis by offset, without the zeros at either end. */
    private static final class Line {
        final Axis axis;
        final double[] weights;
        final double[] totals;
        final int least;

        Line(Axis axis, double shift, DoubleUnaryOperator weight) {
            this.axis = axis;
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
            for (int index = 0; index < totals.length; index++) {
                for (int offset = lowest(index); offset <= highest(index); offset++) {
                    totals[index] += weight(offset);
                }
            }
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

        void list(int index, int base, int stride, Channel.Entries entries) {
            double share = totals[index] > 0 ? 1 / totals[index] : 0;
            for (int offset = lowest(index), last = highest(index); offset <= last; offset++) {
                entries.add(base + wrap(index + offset) * stride, weight(offset) * share);
            }
        }
    }
}
