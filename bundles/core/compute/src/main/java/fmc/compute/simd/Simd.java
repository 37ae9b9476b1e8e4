package fmc.compute.simd;

import fmc.api.data.Block;
import org.jspecify.annotations.Nullable;

/** Chooses between the plain loops and the vector ones. Their results are the same, so this changes only the time. */
public final class Simd {
    /** Below this many multiplications a pass, loading and compiling the vector code takes longer than it saves. */
    private static final double WORTH_COMPILING = 4e6;

    private static final int FEW_CODES = 8;

    private static final Arithmetic SCALAR = new ScalarArithmetic();

    private Simd() {}

    /**
     * What a job computes with.
     *
     * @param problem why it deserved the vector loops and did not get them, or null
     */
    public record Report(
            boolean used, String backend, @Nullable String problem) {}

    /** The multiplications that it takes to compare every row with every code. */
    public static double searchWork(long rows, int codes, int width) {
        return (double) rows * codes * (width + 2);
    }

    /** The loops for a pass with about this many multiplications. */
    public static Arithmetic forWork(double multiplications) {
        return multiplications >= WORTH_COMPILING ? best() : SCALAR;
    }

    /** The loops that read a block's rows whole. The rows up to its last will at least be searched among a few codes. */
    public static Arithmetic forRowsOf(Block block) {
        return block.width() < 2 * Arithmetic.PARTS
                ? SCALAR
                : forWork(searchWork(block.first() + block.rows(), FEW_CODES, block.width()));
    }

    /** The fastest loops that this processor has, once they are compiled. */
    public static Arithmetic best() {
        return Best.FOUND.arithmetic();
    }

    /** Describes what {@link #forWork} gives. */
    public static Report report(double multiplications) {
        return multiplications >= WORTH_COMPILING
                ? new Report(Best.FOUND.problem() == null, Best.FOUND.name(), Best.FOUND.problem())
                : new Report(false, "scalar, which is faster on so small a job", null);
    }

    private record Best(
            Arithmetic arithmetic, String name, @Nullable String problem) {
        static final Best FOUND = find();

        private static Best find() {
            if (!Platform.optimises()) {
                return slow("the JVM's optimising compiler is off");
            }
            try {
                int bits = VectorScoreLoops.bits();
                return bits >= 128 && bits <= 512
                        ? new Best(
                                Platform.FUSES ? new VectorArithmetic() : new VectorArithmeticWithoutFma(),
                                "Vector API, " + bits + " bits",
                                null)
                        : slow("this processor's vectors have " + bits + " bits");
            } catch (LinkageError e) {
                return slow("the Vector API is not available; add --add-modules=jdk.incubator.vector to JAVA_OPTS");
            }
        }

        static {
            // The launcher records a class-data archive from one small run, which should load all that a large one
            // needs.
            if (Boolean.getBoolean("fmc.recording")) {
                Loop.prepare(FOUND.arithmetic, Loop.values());
            }
        }

        private static Best slow(String why) {
            return new Best(SCALAR, "scalar", "computing without SIMD, which is several times slower: " + why);
        }
    }
}
