package fmc.model.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.run.Regrouping;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterEditorTest {
    private static final CodeLabels BEFORE =
            new CodeLabels(List.of(), List.of(), new int[] {0, 1, 2, 3, 3, 4}, List.of("", "T", "", "B", ""));

    private static ClusterEditor edit(
            Map<Integer, String> moves, List<List<String>> merges, Map<String, String> names) {
        return new ClusterEditor(BEFORE, new Regrouping.Edit(moves, merges, names));
    }

    @Test
    void aMergeTakesTheLowestNumberAndTheFirstName() {
        ClusterEditor editor = edit(Map.of(), List.of(List.of("0", "B", "T")), Map.of("4", "NK"));

        assertThat(editor.clusters()).containsExactly(0, 0, 1, 0, 0, 2);
        assertThat(editor.names()).containsExactly("B", "", "NK");
        assertThat(editor.renumbering()).contains("cluster 1 is now 0, 2 is now 1, 3 is now 0, 4 is now 2");
    }

    @Test
    void namesakesMergeAndNamesCanBeSwappedOrTakenAway() {
        assertThat(edit(Map.of(), List.of(), Map.of("4", "T")).clusters()).containsExactly(0, 1, 2, 3, 3, 1);
        assertThat(edit(Map.of(), List.of(), Map.of("T", "B", "B", "T")).names())
                .containsExactly("", "B", "", "T", "");
        assertThat(edit(Map.of(), List.of(), Map.of("T", "", "B", "")).names()).isEmpty();
    }

    @Test
    void codesMoveToAnOldClusterOrANewOneAndAnEmptiedClusterGoes() {
        ClusterEditor editor = edit(Map.of(0, "B", 4, "plasma"), List.of(), Map.of());

        assertThat(editor.clusters()).containsExactly(2, 0, 1, 2, 4, 3);
        assertThat(editor.names()).containsExactly("T", "", "B", "", "plasma");
    }

    @Test
    void whatIsUnknownOrAmbiguousIsRefused() {
        assertThatThrownBy(() -> edit(Map.of(), List.of(List.of("0", "5")), Map.of()))
                .hasMessageContainingAll("0 to 4", "\"T\"");
        assertThatThrownBy(() -> edit(Map.of(), List.of(List.of("1", "T")), Map.of()))
                .hasMessageContaining("two clusters");
        assertThatThrownBy(() -> edit(Map.of(6, "0"), List.of(), Map.of())).hasMessageContaining("no code 6");
        assertThatThrownBy(() -> edit(Map.of(), List.of(), Map.of("0", "2"))).hasMessageContaining("bare number");
        assertThatThrownBy(() -> edit(Map.of(), List.of(List.of("0", "2")), Map.of("0", "a", "2", "b")))
                .hasMessageContaining("one name");
    }
}
