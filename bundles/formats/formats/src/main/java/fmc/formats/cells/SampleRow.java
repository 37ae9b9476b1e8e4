package fmc.formats.cells;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of the first rows of a table, from which its layout is worked out.
 *
 * @param number where it starts, counted from 1
 * @param quoted the cells that were marked as text, as quotes do
 */
public record SampleRow(long number, List<String> cells, BitSet quoted) {
    /** A table of one column. */
    public static List<SampleRow> column(List<String> cells) {
        return cells.stream()
                .map(cell -> new SampleRow(0, List.of(cell), new BitSet()))
                .toList();
    }

    /** A cell; empty past the end. */
    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The cells up to the last one that is not empty. */
    public int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isEmpty()) {
            extent--;
        }
        return extent;
    }

    /** How many cells are not empty. */
    public int filled() {
        return cells.size() - Collections.frequency(cells, "");
    }

    /** Whether another row has the same cells, but for empty ones at the end. */
    public boolean sameCells(SampleRow other) {
        return cell(0).equals(other.cell(0))
                && cells.subList(0, extent()).equals(other.cells.subList(0, other.extent()));
    }

    /** The same line with another cell in place of each of some words. */
    public SampleRow replacing(List<String> words, String other) {
        return new SampleRow(
                number,
                cells.stream().map(cell -> words.contains(cell) ? other : cell).toList(),
                quoted);
    }

    /** The start of the line, as a message quotes it. */
    public String shown() {
        return Cells.show(String.join(" ", cells).strip());
    }

    /** Whether it starts as comments and Excel's "sep=" do. */
    public boolean isRemark() {
        return (cell(0).startsWith("#") && !Notation.isGap(cell(0)) && !quoted.get(0)) || cell(0).startsWith("sep=");
    }

    /** The commonest number of cells in these lines; of equals, the greater. */
    public static int usualWidth(List<SampleRow> lines) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 0;
        int most = 0;
        for (SampleRow line : lines) {
            int width = line.cells.size();
            int count = counts.getOrDefault(width, 0) + (line.isRemark() ? 0 : 1);
            counts.put(width, count);
            if (count > most || (count == most && width > usual)) {
                most = count;
                usual = width;
            }
        }
        return usual;
    }
}
