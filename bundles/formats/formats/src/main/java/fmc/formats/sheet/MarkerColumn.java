package fmc.formats.sheet;

import fmc.api.InputException;
import fmc.api.source.Sheet;
import fmc.formats.cells.Cells;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A column to look for in a table. What it measures counts for more than its name, since a cytometer's channel carries
 * different markers in different panels.
 *
 * @param marker empty if it has none
 */
public record MarkerColumn(String name, String marker) {
    /**
     * Its index in a sheet, or −1. A column with its name and another marker is refused.
     *
     * @param owner what has this column, for a message
     */
    public int in(Sheet sheet, String owner) {
        String channel = channelIn(sheet);
        int named = sheet.names().indexOf(channel);
        String theirs = sheet.markers().getOrDefault(channel, "");
        if (marker.isEmpty() || marker.equalsIgnoreCase(theirs)) {
            return named;
        }
        List<String> carriers = sheet.markers().entrySet().stream()
                .filter(entry -> entry.getValue().equalsIgnoreCase(marker))
                .map(Map.Entry::getKey)
                .toList();
        if (carriers.size() == 1) {
            return sheet.names().indexOf(carriers.get(0));
        }
        if (!theirs.isEmpty()) {
            throw new InputException(
                    sheet.place(),
                    "has " + Cells.show(theirs) + " in the channel " + Cells.show(channel) + ", where " + owner
                            + " has " + Cells.show(marker) + "; use files of one panel, or train without that channel");
        }
        return named >= 0 ? named : sheet.names().indexOf(marker);
    }

    /** A cytometer's raw file has Comp-FL1 as FL1. */
    private String channelIn(Sheet sheet) {
        return CompensatedNames.original(name)
                .filter(raw -> !sheet.names().contains(name) && sheet.cofactor().isPresent())
                .orElse(name);
    }

    /** Refuses a column that was found twice: once by its marker, and once by its name. */
    public static void requireDistinct(int[] found, Sheet sheet, String owner) {
        Set<Integer> seen = new HashSet<>();
        for (int column : found) {
            String name = sheet.names().get(column);
            if (!seen.add(column) && sheet.markers().containsKey(name)) {
                throw new InputException(
                        sheet.place(),
                        "has " + Cells.show(sheet.markers().getOrDefault(name, "")) + " in the channel "
                                + Cells.show(name) + ", which " + owner
                                + " uses for something else; use files of one panel, or train without that channel");
            }
        }
    }
}
