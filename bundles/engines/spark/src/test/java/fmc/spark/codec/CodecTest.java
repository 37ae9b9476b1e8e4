package fmc.spark.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Recipe;
import fmc.local.LocalRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class CodecTest {
    private final Codec codec = new Codec(new LocalRunner(1));

    private interface Shape {}

    private record Square(double side) implements Shape {}

    private record Drawing(
            Shape main, List<Shape> others, Optional<Path> file, Map<Shape, Class<?>> kinds, String note) {}

    private static final class Brush {}

    private Object copy(Object value) {
        return codec.decode(codec.encode(value, UnaryOperator.identity()), UnaryOperator.identity());
    }

    @Test
    void privateRecordsTravelInsideLambdasAndCollections() {
        Shape square = new Square(2);
        Drawing drawing = new Drawing(
                square,
                new ArrayList<>(List.of(square, new Square(3))).subList(0, 2),
                Optional.of(Path.of("a b").toAbsolutePath()),
                Map.of(square, int.class),
                null);
        Recipe<Drawing> recipe = () -> drawing;
        Drawing copy = (Drawing) ((Recipe<?>) copy(recipe)).make();
        assertThat(copy).isEqualTo(drawing).isNotSameAs(drawing);
        assertThat(copy.others().get(0)).isSameAs(copy.main());
    }

    @Test
    void aBlockKeepsItsPrecisionWeightsAndTexts() {
        Block block = Block.of(2048, 2, 1, new float[] {0.1f, Float.NaN})
                .withWeights(new double[] {1, 3})
                .withTexts(Map.of("id", new String[] {"é", ""}));
        Block copy = (Block) copy(block);
        assertThat(copy.index()).isEqualTo(2);
        assertThat(copy.floats()).containsExactly(0.1f, Float.NaN);
        assertThat(copy.weights()).containsExactly(1, 3);
        assertThat(copy.texts().get("id")).containsExactly("é", "");
    }

    @Test
    void whatIsNotPortableIsNamedWithTheCure() {
        assertThatThrownBy(() -> copy(List.of(new Brush())))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("CodecTest$Brush", "record or Serializable");
        Runnable plain = () -> {};
        assertThatThrownBy(() -> copy(plain)).hasMessageContaining("a lambda in fmc.spark.codec.CodecTest");
    }
}
