package fmc.api.run;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of {@link Session#advise}. Whatever is left out is chosen from the data.
 *
 * @param map the rows and columns of a map, or empty
 * @param codes the size of a plain quantiser instead, or 0
 * @param settings further changes, as in {@link Experiment#settings()}; those under {@code data} apply before reading
 */
public record Wishes(
        List<Path> data,
        List<Integer> map,
        int codes,
        @Nullable Scale scale,
        List<String> settings) {
    /** How columns are brought to a common scale. */
    public enum Scale {
        /** Each column to unit variance. */
        STANDARD,
        /** All columns by one factor. */
        SHARED,
        NONE
    }
}
