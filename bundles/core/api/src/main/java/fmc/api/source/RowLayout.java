package fmc.api.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known about rows, besides their numbers.
 *
 * @param fields the grids that their columns form. A cell's column may have been left out, or have been replaced by a
 *     transform
 * @param dates the column in {@link fmc.api.data.Block#texts()} that has their dates, if they have any. It may be an id that
 *     is no date
 */
public record RowLayout(List<GridField> fields, @Nullable String dates) {
    public static final RowLayout NONE = new RowLayout(List.of(), null);
}
