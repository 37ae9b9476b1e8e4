package fmc.api.train;

import fmc.api.Matrix;
import fmc.api.chain.TableEncoder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Everything that training changes, in the transformed space.
 *
 * @param codebooks one per branch, with a row per reference vector
 * @param learned other arrays by name: an encoder's table or weights, a layer's state, an optimiser's memory
 */
public record State(List<Matrix> codebooks, Map<String, Matrix> learned) {
    /** The name of a {@link TableEncoder}'s table. */
    public static final String TABLE = "table";

    public State withCodebooks(List<Matrix> replacements) {
        return new State(List.copyOf(replacements), learned);
    }

    public State with(String name, Matrix array) {
        Map<String, Matrix> more = new TreeMap<>(learned);
        more.put(name, array);
        return new State(codebooks, Collections.unmodifiableMap(more));
    }
}
