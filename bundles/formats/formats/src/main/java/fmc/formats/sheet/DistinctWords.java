package fmc.formats.sheet;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the distinct words of a data set. */
public final class DistinctWords {
    private DistinctWords() {}

    /** All of them if there are at most so many, and otherwise some that are more. */
    public static Set<String> of(Dataset data, int most, BlockFunction<Stream<String>> words) {
        Set<String> first = new HashSet<>(words.apply(data.blocks().get(0)).toList());
        return first.size() > most || data.rows() <= Block.ROWS ? first : data.reduce(() -> new Gathering(most, words));
    }

    private record Gathering(int most, BlockFunction<Stream<String>> words) implements Pass<Set<String>> {
        @Override
        public Set<String> empty() {
            return new HashSet<>();
        }

        @Override
        public void add(Set<String> seen, Block block) {
            if (seen.size() <= most) {
                words.apply(block).forEach(seen::add);
            }
        }

        @Override
        public void merge(Set<String> earlier, Set<String> later) {
            if (earlier.size() <= most) {
                earlier.addAll(later);
            }
        }
    }
}
