package fmc.model.tables;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.output.OutputColumn;
import fmc.compute.linalg.PrincipalAxes;
import fmc.formats.sheet.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where to plot a row: at a random point in a disc around its code, so that a code's rows do not hide each other. A
 * flat map's codes lie as they do on it. Any others lie along the codebook's first two principal axes.
 */
public final class PlotPoints {
    /** Neighbours on a map are 1 apart, so their discs do not touch. */
    private static final double RADIUS = 0.4;

    /** x and y, by code. Both start at 1. */
    private final double[][] centres;

    public PlotPoints(Lattice lattice, Matrix codebook) {
        double[][] axes = lattice.coordinates().size() == 2 ? onMap(lattice) : onPrincipalAxes(codebook);
        centres = Arrays.stream(axes).map(PlotPoints::fromOne).toArray(double[][]::new);
    }

    /** A position is a row and then a column. It is scaled so that the nearest codes are a step apart. */
    private static double[][] onMap(Lattice lattice) {
        double step = Math.sqrt(IntStream.range(1, lattice.size())
                .mapToDouble(code -> lattice.squaredDistance(0, code))
                .filter(squared -> squared > 0)
                .min()
                .orElse(1));
        Matrix positions = Matrix.byRow(lattice.size(), lattice::position).transpose();
        return Stream.of(positions.row(1), positions.row(0))
                .map(axis -> Arrays.stream(axis).map(value -> value / step).toArray())
                .toArray(double[][]::new);
    }

    private static double[][] onPrincipalAxes(Matrix codebook) {
        PrincipalAxes principal = PrincipalAxes.of(
                new Dataset(ColumnNames.positional(codebook.columns()), Block.split(codebook, null), Runner.serial()),
                Math.min(2, codebook.columns()));
        // A spread of √codes leaves room for the discs.
        double spread = principal.variances().length == 0 ? 0 : principal.variances()[0];
        double scale = spread > 0 ? Math.sqrt(codebook.rows() / spread) : 0;
        double[][] axes = new double[2][codebook.rows()];
        for (int axis = 0; axis < principal.axes().rows(); axis++) {
            for (int code = 0; code < codebook.rows(); code++) {
                for (int c = 0; c < codebook.columns(); c++) {
                    axes[axis][code] += scale
                            * principal.axes().get(axis, c)
                            * (codebook.get(code, c) - principal.mean()[c]);
                }
            }
        }
        return axes;
    }

    private static double[] fromOne(double[] values) {
        double least = Arrays.stream(values).min().orElseThrow();
        return Arrays.stream(values).map(value -> value - least + 1).toArray();
    }

    public List<OutputColumn> columns() {
        return List.of(column("plotX", centres[0]), column("plotY", centres[1]));
    }

    private static OutputColumn column(String name, double[] centres) {
        return new OutputColumn(name, OutputColumn.Type.REAL, (long)
                Math.ceil(Arrays.stream(centres).max().orElseThrow() + RADIUS));
    }

    /** Adds a point for a row of this reference vector. A row with none is at (0, 0). */
    public void add(int vector, RandomGenerator random, BatchBuilder batch) {
        double x;
        double y;
        do {
            x = random.nextDouble(-1, 1);
            y = random.nextDouble(-1, 1);
        } while (x * x + y * y > 1);
        batch.number(vector < 0 ? 0 : centres[0][vector] + RADIUS * x)
                .number(vector < 0 ? 0 : centres[1][vector] + RADIUS * y);
    }
}
