package fmc.optimiser;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.pipeline.CompiledBranch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Trains a table of P(k|x) by projected gradient descent on the folded distortion. The step doubles when it lowers the
 * distortion, and halves when it does not. Luttrell (1994), equations 52 to 57.
 */
@Description("Lowers the folded distortion over the probabilities of a table themselves, for any error.")
public record Transition(
        @Param(value = OptimiserParameters.EPOCHS, otherwise = "200", min = 0, max = OptimiserParameters.MOST_EPOCHS)
        int epochs,

        @Param(value = OptimiserParameters.TOLERANCE, otherwise = "1e-14", min = 0)
        double tolerance,

        @Param(value = OptimiserParameters.RESTARTS, otherwise = "1", min = 1, max = OptimiserParameters.MOST_RESTARTS)
        int restarts)
        implements Optimiser {
    private static final String STEP = "optimiser.step";

    /** Differences below this share of the gradient's size are rounding. */
    private static final double NOISE = 1e-12;

    @Override
    public Optional<String> objection(Pipeline pipeline) {
        return pipeline.hasTable()
                ? Optional.empty()
                : Optional.of("trains only a table; use the encoder \"table\", or the optimiser \"batch\"");
    }

    @Override
    public Step step(Epoch epoch) {
        Pipeline pipeline = epoch.pipeline().at(epoch.progress());
        CompiledBranch branch =
                CompiledBranch.of(pipeline, epoch.data().columns()).get(0);
        Dataset data = branch.columns().of(epoch.data());
        State state = epoch.state();
        Matrix table = Objects.requireNonNull(state.learned().get(State.TABLE));
        FoldedDistortion before = FoldedDistortion.of(pipeline.error(), data, branch.kernels(), table);
        Matrix gradient = before.gradient();
        double size = Arrays.stream(gradient.values()).map(Math::abs).max().orElseThrow();
        FoldedDistortion after = before;
        for (double step = state.learned()
                        .getOrDefault(STEP, Matrix.of(new double[] {0.25}))
                        .get(0, 0);
                step > 1e-9 && size > 0;
                step /= 2) {
            Matrix moved = moved(table, gradient, step / size, before.dead());
            FoldedDistortion trial = FoldedDistortion.of(pipeline.error(), data, branch.kernels(), moved);
            if (trial.distortion() < before.distortion() - NOISE * Math.abs(before.distortion())
                    && !Arrays.equals(moved.values(), table.values())) {
                after = trial;
                state = state.with(State.TABLE, moved).with(STEP, Matrix.of(new double[] {Math.min(2 * step, 1e9)}));
                break;
            }
        }
        Map<String, Double> measures = Map.of("distortion", before.distortion());
        return new Step(
                state.withCodebooks(List.of(after.means(state.codebooks().get(0)))), measures, before.distortion());
    }

    private static Matrix moved(Matrix table, Matrix gradient, double step, boolean[] dead) {
        Matrix moved = new Matrix(table.rows(), table.columns());
        double[] row = new double[table.columns()];
        for (int x = 0; x < table.rows(); x++) {
            for (int k = 0; k < row.length; k++) {
                row[k] = dead[k] ? Double.NEGATIVE_INFINITY : table.get(x, k) - step * gradient.get(x, k);
            }
            moved.setRow(x, ontoSimplex(row));
        }
        return moved;
    }

    /** The nearest point whose values are not negative and sum to 1: all lowered by one amount, and cut off at 0. */
    private static double[] ontoSimplex(double[] point) {
        double[] sorted = point.clone();
        Arrays.sort(sorted);
        double top = sorted[sorted.length - 1];
        double sum = 0;
        double level = -1;
        for (int kept = 2; kept <= sorted.length && sorted[sorted.length - kept] - top > level; kept++) {
            sum += sorted[sorted.length - kept] - top;
            level = (sum - 1) / kept;
        }
        double lowered = level;
        return Arrays.stream(point)
                .map(value -> Math.max(0, value - top - lowered))
                .toArray();
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "transition")
    public static final class Provider implements StageProvider {}
}
