package fmc.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as an experiment names it.
 *
 * @param name its name, or null if it goes by index
 * @param index its 0-based index, if it has no name
 */
public record Column(@Nullable String name, int index) {
    public static Column named(String name) {
        return new Column(name, -1);
    }

    public static Column at(int index) {
        return new Column(null, index);
    }

    /** Its index among these columns. */
    public int in(List<String> columns) {
        int found = name == null ? index : columns.indexOf(name);
        if (found < 0 || found >= columns.size()) {
            String known = String.join(", ", columns.subList(0, Math.min(columns.size(), 20)));
            throw new InputException("there is no column " + this + "; use a name or an index from 0 to "
                    + (columns.size() - 1) + ": " + known + (columns.size() > 20 ? ", ..." : ""));
        }
        return found;
    }

    @Override
    public String toString() {
        return name == null ? Integer.toString(index) : "\"" + name + "\"";
    }
}
