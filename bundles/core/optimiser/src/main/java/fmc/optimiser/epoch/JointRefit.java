package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.train.Step;
import fmc.compute.beam.Levels;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.pipeline.CompiledBranch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One epoch of a residual quantiser: encode every row, and move all the levels towards the least-squares fit under those codes. Each
 * level in turn goes to the centroids of what the others leave, through its kernels. That is Gauss–Seidel on the normal equations, and
 * it needs only the {@link LevelSums}, so a few sweeps take one pass over the rows. A missing value pulls no way, but its row's weight
 * still counts, which shortens the step and so cannot raise the error.
 */
public final class JointRefit {
    private static final int SWEEPS = 2;

    private final List<CompiledBranch> branches;
    private final Levels levels;
    private final LevelSums sums;
    private final Matrix[][] pairs;
    private final List<Matrix> before;
    private final Runner runner;

    /** By level: the change so far in the mean that each code is received as; null while there is none. */
    private final @Nullable Matrix[] changes;

    private JointRefit(PipelineOnData onData, LevelSums sums) {
        this.sums = sums;
        branches = onData.compiled().branches();
        levels = levels(onData);
        pairs = sums.pairs();
        before = onData.compiled().state().codebooks();
        runner = onData.data().runner();
        changes = new Matrix[branches.size()];
    }

    private static Levels levels(PipelineOnData onData) {
        return Objects.requireNonNull(onData.compiled().residual()).of(true).levels();
    }

    public static Step step(Recipe<PipelineOnData> recipe) {
        PipelineOnData onData = recipe.make();
        LevelSums sums =
                onData.data().reduce(() -> LevelSums.pass(recipe.make().blockEncoder(), levels(recipe.make())));
        double distortion = 2 * sums.error / WeightsAndGaps.of(onData.data()).cells();
        return new Step(
                onData.compiled().state().withCodebooks(new JointRefit(onData, sums).codebooks()),
                Map.of("distortion", distortion),
                distortion);
    }

    private List<Matrix> codebooks() {
        List<Matrix> pulls =
                IntStream.range(0, before.size()).mapToObj(this::pull).toList();
        List<Matrix> after = new ArrayList<>(before);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int level = 0; level < after.size(); level++) {
                Matrix step = step(level, pulls.get(level));
                changes[level] = branches.get(level).kernels().expect(step);
                after.set(level, before.get(level).copy());
                add(1, step, after.get(level));
            }
        }
        for (int level = 1; level < after.size(); level++) {
            moveMean(after.get(level), received(level), after.get(0));
        }
        return after;
    }

    private double[] received(int level) {
        return branches.get(level).kernels().push(sums.masses[level]);
    }

    /** The way downhill for each reference vector j: Σ_k P(j|k) Σ_x (r + m_k − w_j), over the values that the rows have. */
    private Matrix pull(int level) {
        TransitionOperator kernels = branches.get(level).kernels();
        Matrix residuals = sums.residuals[level];
        if (kernels.isIdentity()) {
            return residuals;
        }
        int width = residuals.columns();
        Matrix weights = new Matrix(residuals.rows(), width);
        Arrays.setAll(
                weights.values(),
                i -> sums.masses[level][i / width]
                        - (sums.missing.length == 0 ? 0 : sums.missing[level].values()[i]));
        Matrix sent = residuals.copy();
        double[] means = levels.get(level).means().values();
        Arrays.setAll(sent.values(), i -> residuals.values()[i] + weights.values()[i] * means[i]);
        Matrix pull = kernels.push(sent, runner);
        double[] arrived = kernels.push(weights, runner).values();
        Arrays.setAll(
                pull.values(),
                i -> pull.values()[i] - arrived[i] * before.get(level).values()[i]);
        return pull;
    }

    /** A level's best step, given the steps of the others. */
    private Matrix step(int level, Matrix pull) {
        Matrix taken = new Matrix(sums.masses[level].length, levels.width());
        runner.map(taken.rows(), code -> addOthers(level, code, taken));
        Matrix step = pull.copy();
        add(-1, branches.get(level).kernels().push(taken, runner), step);
        double[] masses = received(level);
        for (int j = 0; j < masses.length; j++) {
            double share = masses[j] > EpochSums.LEAST_WEIGHT ? 1 / masses[j] : 0;
            for (int at = j * step.columns(); at < (j + 1) * step.columns(); at++) {
                step.values()[at] *= share;
            }
        }
        return step;
    }

    /** Sums what the other levels' changes take from the residuals of one code's rows. */
    private boolean addOthers(int level, int code, Matrix taken) {
        int width = taken.columns();
        for (int other = 0; other < changes.length; other++) {
            Matrix change = other == level ? null : changes[other];
            for (int k = 0; change != null && k < change.rows(); k++) {
                double shared = other < level ? pairs[level][other].get(code, k) : pairs[other][level].get(k, code);
                if (shared != 0) {
                    levels.arithmetic()
                            .addScaled(shared, change.values(), k * width, taken.values(), code * width, width);
                }
            }
        }
        return true;
    }

    private void add(double scale, Matrix from, Matrix to) {
        levels.arithmetic().addScaled(scale, from.values(), 0, to.values(), 0, to.values().length);
    }

    /** Gives a later level's mean to the first. No sum changes, but the search's partial sums stay near their rows. */
    private void moveMean(Matrix later, double[] masses, Matrix first) {
        double total = Arrays.stream(masses).sum();
        Matrix shares =
                Matrix.of(Arrays.stream(masses).map(mass -> mass / total).toArray());
        double[] mean = MatrixProducts.of(shares, later).values();
        for (int j = 0; j < later.rows(); j++) {
            levels.arithmetic().addScaled(-1, mean, 0, later.values(), j * mean.length, mean.length);
        }
        for (int j = 0; j < first.rows(); j++) {
            levels.arithmetic().addScaled(1, mean, 0, first.values(), j * mean.length, mean.length);
        }
    }
}
