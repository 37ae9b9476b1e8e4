package fmc.compute.beam;

import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.compute.stats.BiasedCodebook;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds cheap tuples of codes for rows. It goes through the levels in order, and keeps the few cheapest partial sums after each. Those
 * are ranked in float32, and the final choice is made in float64. A row that has gaps, or whose cost is too small for float32 to
 * resolve, is searched wholly in float64. A row's result depends on nothing but the row, the levels and the beam's width.
 */
public final class BeamSearch {
    /** The most codes in one level. */
    public static final int MOST_CODES = 1 << 16;

    private static final int ROWS_AT_ONCE = 192;

    /** Float32 costs are trusted to this share of (‖x‖ + Σ ‖c‖)², which is many times their usual error. */
    private static final double ROUNDING = 0x1p-18;

    /** A cost below so many times that rounding is too small for float32 to have ranked. */
    private static final double RESOLVED = 8;

    /** A cost below this share of that rounding is as good as none, and cannot be bettered. */
    private static final double EXACT = 1e-20;

    private final Levels levels;
    private final int width;
    private @Nullable BeamTables tables;

    /**
     * Some rows' tuples from the cheapest on. A row with no values has the codes −1 and the cost NaN.
     *
     * @param codes by rank, then by level, then by row
     * @param costs by rank and then by row
     */
    public record Ranked(int[][][] codes, double[][] costs) {}

    /** Keeps so many partial sums from one level to the next. */
    public BeamSearch(Levels levels, int width) {
        this.levels = levels;
        this.width = width;
    }

    public Levels levels() {
        return levels;
    }

    /** Makes the tables on these threads, which the first search would otherwise do on its own. */
    public void prepare(Runner runner) {
        tables(runner);
    }

    private synchronized BeamTables tables(Runner runner) {
        if (tables == null) {
            tables = new BeamTables(levels, runner);
        }
        return tables;
    }

    /** The cheapest tuples that the beam reaches: so many for each row, or all that it reaches if they are fewer. */
    public Ranked cheapest(Block block, int wanted) {
        long reached = 1;
        for (int level = 0; level < levels.count(); level++) {
            reached = Math.min(reached, width) * levels.get(level).size();
        }
        int count = (int) Math.min(Math.min(wanted, Short.MAX_VALUE), reached);
        Ranked ranked = new Ranked(new int[count][levels.count()][block.rows()], new double[count][block.rows()]);
        int most = Math.max(width, count);
        Float32Beams beams =
                new Float32Beams(levels, tables(Runner.serial()), Math.min(block.rows(), ROWS_AT_ONCE), most);
        Chooser chooser = new Chooser(block, ranked, most);
        for (int from = 0; from < block.rows(); from += ROWS_AT_ONCE) {
            int rows = Math.min(ROWS_AT_ONCE, block.rows() - from);
            beams.search(block, from, rows, width, most);
            for (int r = 0; r < rows; r++) {
                if (Double.isNaN(beams.squares[r]) || !chooser.among(beams, r, from + r)) {
                    chooser.inFloat64(from + r);
                }
            }
        }
        return ranked;
    }

    /** Decides for one block's rows in float64. */
    private final class Chooser {
        private final BeamTables frame = tables(Runner.serial());
        private final Block block;
        private final Ranked ranked;
        private final int count;
        private final Beam beam;
        private final double[] row = new double[levels.width()];

        Chooser(Block block, Ranked ranked, int most) {
            this.block = block;
            this.ranked = ranked;
            count = ranked.costs().length;
            beam = new Beam(most);
        }

        /** Prices the tuples that float32 leaves in doubt, and returns whether it resolved them well enough. */
        boolean among(Float32Beams beams, int own, int r) {
            int[] tuples = beams.tuples[own];
            double reach = Math.sqrt(beams.squares[own]);
            for (int level = 0; level < levels.count(); level++) {
                reach += frame.lengths[level][tuples[level]];
            }
            double rounding = ROUNDING * reach * reach + 1e-30;
            beam.clear(count);
            for (int t = 0;
                    t < beams.sizes[own] && beams.costs[own][t] <= beams.costs[own][count - 1] + 2 * rounding;
                    t++) {
                beam.offer(levels.cost(block.row(r, row), tuples, t * levels.count(), false), t, 0);
            }
            for (int rank = 0; rank < count; rank++) {
                write(r, rank, tuples, beam.parent(rank));
            }
            double least = beam.cost(0) * frame.scale * frame.scale;
            return least > RESOLVED * rounding || least < EXACT * rounding;
        }

        private void write(int r, int rank, int[] tuples, int tuple) {
            for (int level = 0; level < levels.count(); level++) {
                ranked.codes()[rank][level][r] = tuples[tuple * levels.count() + level];
            }
            ranked.costs()[rank][r] = beam.cost(rank);
        }

        /** The same search on the residuals themselves. */
        void inFloat64(int r) {
            int observed = BiasedCodebook.observed(block.row(r, row));
            if (observed == 0) {
                Stream.of(ranked.codes()).flatMap(Stream::of).forEach(codes -> codes[r] = -1);
                Stream.of(ranked.costs()).forEach(costs -> costs[r] = Double.NaN);
                return;
            }
            int[] tuples = new int[levels.count()];
            for (int level = 0; level < levels.count(); level++) {
                beam.clear(level + 1 < levels.count() ? width : count);
                double[] costs = new double[levels.get(level).size()];
                for (int parent = 0; parent * levels.count() < tuples.length; parent++) {
                    block.row(r, row);
                    double variance = 0;
                    for (int earlier = 0; earlier < level; earlier++) {
                        variance += levels.subtract(
                                earlier, tuples[parent * levels.count() + earlier], row, observed < row.length);
                    }
                    levels.get(level).costs(row, costs, levels.arithmetic());
                    offer(costs, variance, parent);
                }
                int[] longer = new int[beam.size() * levels.count()];
                beam.extend(tuples, level, levels.count(), longer);
                tuples = longer;
            }
            for (int rank = 0; rank < count; rank++) {
                write(r, rank, tuples, rank);
            }
        }

        private void offer(double[] costs, double variance, int parent) {
            double limit = beam.limit();
            for (int code = 0; code < costs.length; code++) {
                if (costs[code] + variance <= limit) {
                    beam.offer(costs[code] + variance, parent, code);
                    limit = beam.limit();
                }
            }
        }
    }
}
