package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.common.SearchCost;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import java.util.Arrays;

/**
 * Scores from every column in 16-bit integers, at twice the speed of float32 and to within a few per cent. That leaves few
 * candidates when rows have many effective dimensions, which is when the other bounds fail.
 *
 * <p>x − c and e are each scaled and rounded, to q = s (x − c) − ε and q′ = s′ e − ε′. Then s s′ (x − c)·e differs from q·q′ by
 * at most ‖ε‖ ‖s′ e‖ + ‖q‖ ‖ε′‖, and these lengths are measured. The products are summed in pieces. No piece of q or q′ is longer
 * than 181, so no sum exceeds 181² &lt; 2¹⁵.
 */
public final class IntegerBounds extends ScoreBounds {
    /** The most values in a piece. More would have to be rounded more coarsely. */
    private static final int PIECE = 160;

    /** The longest piece before rounding, which adds up to √PIECE / 2. */
    private static final float LONGEST = 174;

    private final int half;
    private final int segments;
    private final float[] centre;
    private final short[] runs;

    /** ‖e‖² + v, less the slack. */
    private final float[] biases;

    /** The greatest ‖s′ e‖ and ‖ε′‖. The spread of a code is its 1 / s′. */
    private double longestCode;

    private double worstError;

    public IntegerBounds(CentredCodes codes) {
        super(codes, 0);
        Loop.prepare(codes.arithmetic, Loop.INTEGER_SCORE);
        int width = codes.width;
        half = (width + 1) / 2;
        segments = (half + PIECE - 1) / PIECE;
        centre = Arrays.copyOfRange(codes.rows, codes.size * width, codes.rows.length);
        runs = new short[2 * codes.padded * half];
        biases = new float[codes.padded];
        Arrays.fill(biases, PackedCodes.EMPTY);
        float[] zero = new float[width];
        Rounder rounder = new Rounder();
        for (int k = 0; k < codes.size; k++) {
            rounder.round(codes.rows, k * width, zero, 0);
            // The middle value of an odd row must count only once.
            rounder.integers[0] &= width % 2 == 0 ? -1 : 0xFFFF;
            lay(rounder.integers, k);
            spreads[k] = 1 / rounder.scale;
            longestCode = Math.max(longestCode, rounder.length);
            worstError = Math.max(worstError, rounder.error);
            double own = codes.lengths[k] * codes.lengths[k] + codes.heights[k] * codes.heights[k];
            slacks[k] = codes.ownSlacks[k] + codes.frame.rounding * own;
            biases[k] = Math.nextDown((float) (own - slacks[k]));
        }
    }

    private void lay(int[] integers, int code) {
        int at = (code & -Arithmetic.RUN) * half + (code & (Arithmetic.RUN - 1));
        for (int c = 0; c < half; c++) {
            runs[2 * (at + c * Arithmetic.RUN)] = (short) integers[c];
            runs[2 * (at + c * Arithmetic.RUN) + 1] = (short) (integers[c] >> 16);
        }
    }

    /** Where a segment of the ints starts. Its low halves are one piece, and its high halves another. */
    private int start(int segment) {
        return (int) ((long) half * segment / segments);
    }

    /** Rounds rows, and holds the last one's s, and upper bounds on its ‖s (x − c)‖ and ‖ε‖. */
    private final class Rounder {
        final int[] integers = new int[Chunk.ROWS * half];
        float scale;
        double length;
        double error;

        void round(float[] rows, int at, float[] origin, int place) {
            int second = codes.width - half;
            // Squares this small may have underflowed.
            float longest = 1e-30f;
            double all = longest;
            for (int s = 0; s < segments; s++) {
                float low = codes.arithmetic.squares(rows, at, origin, start(s), start(s + 1));
                float high = codes.arithmetic.squares(rows, at, origin, second + start(s), second + start(s + 1));
                longest = Math.max(longest, Math.max(low, high));
                all += low + high;
            }
            scale = LONGEST / (float) Math.sqrt(longest);
            length = 1.001 * Math.sqrt(all) * scale;
            error = 1.001 * Math.sqrt(codes.arithmetic.quantise(rows, at, origin, scale, integers, place * half))
                    + 1e-6 * length;
        }
    }

    @Override
    Filler on(Block block, Float32Rows rows) {
        return new Filler() {
            private final Rounder rounder = new Rounder();
            private final float[] factors = new float[Chunk.ROWS];
            private final float[] shifts = new float[Chunk.ROWS];

            @Override
            public void fill(Chunk chunk) {
                for (int i = 0; i < chunk.count; i++) {
                    round(chunk, i);
                }
                for (int s = 0; s < segments; s++) {
                    multiply(chunk, s);
                    add(chunk, s == 0);
                }
            }

            private void round(Chunk chunk, int i) {
                int r = chunk.rows[i];
                rounder.round(rows.values(), r * codes.width, centre, i);
                // x and c were each rounded to float32 before they were subtracted.
                double sizes = Math.sqrt(2 * (codes.square(rows.offsets()[r]) + codes.centreSquare));
                double error = rounder.error + 0x1p-23 * sizes * rounder.scale;
                double most = error * longestCode + (rounder.length + 2 * error) * worstError + segments * segments;
                factors[i] = -2 / rounder.scale;
                shifts[i] = (float) (2.001 * most / rounder.scale);
                chunk.spreads[i] = 2 * shifts[i];
            }

            private void multiply(Chunk chunk, int segment) {
                int slice = CodeRuns.slice(half / segments);
                for (int k = 0; k < codes.padded; k += slice) {
                    for (int i = 0; i < chunk.count; i += Arithmetic.PANEL) {
                        codes.arithmetic.integerScore(
                                rounder.integers,
                                i,
                                half,
                                start(segment),
                                start(segment + 1),
                                runs,
                                k,
                                Math.min(codes.padded, k + slice),
                                chunk.sums(),
                                chunk.stride);
                    }
                }
            }

            private void add(Chunk chunk, boolean first) {
                for (int i = 0; i < chunk.count; i++) {
                    int at = i * chunk.stride;
                    codes.arithmetic.addIntegerScores(
                            chunk.sums(),
                            at,
                            factors[i],
                            first ? shifts[i] : 0,
                            spreads,
                            first ? biases : chunk.scores,
                            first ? 0 : at,
                            chunk.scores);
                }
            }
        };
    }

    @Override
    double work() {
        return SearchCost.ofIntegerRuns(codes.padded, codes.width);
    }
}
