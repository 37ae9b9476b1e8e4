package fmc.compute.simd;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses between the plain loops and the vector ones. Their results are the same, so this changes only the time. */
public final class Simd {
    /** Below this many multiplications a pass, loading and compiling the vector code takes longer than it saves. */
    private static final double WORTH_COMPILING = 4e6;

    private static final Arithmetic SCALAR = new ScalarArithmetic();
    private static volatile boolean asked;

    private Simd() {}

    /** What this process has computed with. */
    public record Report(boolean used, String backend) {}

    /** The loops for a pass with about this many multiplications. */
    public static Arithmetic forWork(double multiplications) {
        if (!asked && multiplications >= WORTH_COMPILING) {
            asked = true;
        }
        return asked ? Best.FOUND.arithmetic() : SCALAR;
    }

    public static Arithmetic best() {
        return Best.FOUND.arithmetic();
    }

    /** Whether any job has been large enough for the vector loops. */
    public static boolean isAsked() {
        return asked;
    }

    public static Report report() {
        return asked
                ? new Report(Best.FOUND.problem() == null, Best.FOUND.name())
                : new Report(false, "scalar, which is faster on so small a job");
    }

    /** Why a job that deserved the vector code did not get it. */
    public static Optional<String> problem() {
        return asked ? Optional.ofNullable(Best.FOUND.problem()) : Optional.empty();
    }

    private record Best(
            Arithmetic arithmetic, String name, @Nullable String problem) {
        static final Best FOUND = find();

        private static Best find() {
            if (!Platform.optimises()) {
                return slow("the JVM's optimising compiler is off");
            }
            try {
                int bits = VectorFloatLoops.bits();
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

        private static Best slow(String why) {
            return new Best(SCALAR, "scalar", "computing without SIMD, which is several times slower: " + why);
        }
    }
}
