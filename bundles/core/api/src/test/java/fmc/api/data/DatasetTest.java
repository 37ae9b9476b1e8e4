package fmc.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DatasetTest {
    private final Dataset data =
            new Dataset(List.of("a", "b"), List.of(Block.of(0, 1, 2, new double[] {3, 4})), Runner.serial());

    private record Key(int number, boolean replacesOthers) implements MemoKey<String> {}

    private record SecondColumn() implements MemoKey<Dataset> {}

    @Test
    void aMemoIsComputedOnceForEachKey() {
        assertThat(data.memo(new Key(1, false), () -> "one")).isEqualTo("one");
        assertThat(data.memo(new Key(2, false), () -> "two")).isEqualTo("two");
        assertThat(data.memo(new Key(1, false), () -> "again")).isEqualTo("one");
    }

    @Test
    void aKeyMayReplaceOthersOfItsClass() {
        data.memo(String.class, () -> "kept");
        data.memo(new Key(1, true), () -> "one");
        data.memo(new Key(2, true), () -> "two");
        assertThat(data.memo(new Key(2, true), () -> "again")).isEqualTo("two");
        assertThat(data.memo(new Key(1, true), () -> "again")).isEqualTo("again");
        assertThat(data.memo(String.class, () -> "again")).isEqualTo("kept");
    }

    @Test
    void runsShareMemosAndViewsButNotLoans() {
        Dataset first = secondColumn(data.with(String.class, "first run"));
        Dataset second = secondColumn(data.with(String.class, "second run"));
        assertThat(first.lent(String.class)).contains("first run");
        assertThat(second.lent(String.class)).contains("second run");
        assertThat(secondColumn(data).lent(String.class)).isEmpty();
        assertThat(first.derived(List.of("b"), block -> block).lent(String.class))
                .isEmpty();

        assertThat(second.store()).isSameAs(first.store());
        assertThat(first.memo(Double.class, () -> first.row(0)[0])).isEqualTo(4);
        assertThat(second.memo(Double.class, () -> 0.0)).isEqualTo(4);
    }

    private static Dataset secondColumn(Dataset rows) {
        return rows.view(new SecondColumn(), List.of("b"), block -> block.select(new int[] {1}));
    }
}
