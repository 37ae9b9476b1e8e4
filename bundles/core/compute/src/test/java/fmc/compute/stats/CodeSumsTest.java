package fmc.compute.stats;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.compute.simd.ScalarArithmetic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class CodeSumsTest {
    @Test
    void aSerialisedCopyMerges() throws IOException, ClassNotFoundException {
        BiasedCodebook targets = new BiasedCodebook(Matrix.of(new double[] {0, 0}, new double[] {1, 1}));
        CodeSums later = new CodeSums(targets, new ScalarArithmetic());
        later.add(new double[] {1, 2}, 0, 1);
        later.add(new double[] {Double.NaN, 3}, 1, 2);
        later.add(new double[] {2, 2}, new double[] {0.5, 0.5}, 1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(later);
        CodeSums total = new CodeSums(targets, new ScalarArithmetic());
        total.merge((CodeSums) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
        assertThat(total.sums().values()).containsExactly(2, 3, 1, 7);
        assertThat(total.whole()).containsExactly(1.5, 0.5);
        assertThat(total.partial()).isEqualTo(Matrix.of(new double[] {0, 0}, new double[] {0, 2}));
        assertThat(total.error()).isEqualTo(5 + 8 + 5);
    }
}
