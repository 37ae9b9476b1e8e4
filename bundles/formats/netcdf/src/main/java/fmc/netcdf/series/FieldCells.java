package fmc.netcdf.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The cells of a field that a feed was asked for.
 *
 * @param steps by row
 * @param targets each cell's column in the feed, or −1
 */
record FieldCells(FieldSeries series, List<FieldSeries.Step> steps, int[] targets) {
    /**
     * The cells that lie in one chunk at each step.
     *
     * @param origin the chunk's first indices, but for that of time
     */
    record Tile(int[] origin, List<Run> runs) {}

    /** Consecutive columns, whose cells are a fixed number of bytes apart in a chunk. */
    static final class Run {
        final int cell;
        final int target;
        final int offset;
        int stride;
        int length = 1;

        Run(int cell, int target, int offset) {
            this.cell = cell;
            this.target = target;
            this.offset = offset;
        }

        boolean extend(int nextCell, int nextTarget, int nextOffset) {
            if (nextCell != cell + length
                    || nextTarget != target + length
                    || (length > 1 && nextOffset != offset + length * stride)) {
                return false;
            }
            stride = (nextOffset - offset) / length++;
            return true;
        }
    }

    /** Sorts the cells into a file's chunks, for one of its layers. */
    Collection<Tile> tiles(StoredField part, int[] layer) {
        int[] chunk = part.array().chunk();
        int[] strides = part.array().strides();
        int[] index = layer.clone();
        int[] origin = new int[index.length];
        Map<List<Integer>, Tile> tiles = new LinkedHashMap<>();
        Tile tile = null;
        for (int cell = 0; cell < targets.length; cell++) {
            if (targets[cell] < 0 || !series.inside[cell]) {
                continue;
            }
            for (int d = part.dimensions().length - 1, rest = cell; d >= 0; rest /= part.indices()[d--].length) {
                index[part.dimensions()[d]] = part.indices()[d][rest % part.indices()[d].length];
            }
            int offset = 0;
            for (int d = 0; d < index.length; d++) {
                origin[d] = index[d] - index[d] % chunk[d];
                offset += (index[d] - origin[d]) * strides[d];
            }
            if (tile == null || !Arrays.equals(tile.origin, origin)) {
                tile = tiles.computeIfAbsent(
                        Arrays.stream(origin).boxed().toList(), key -> new Tile(origin.clone(), new ArrayList<>()));
            }
            if (tile.runs.isEmpty() || !tile.runs.get(tile.runs.size() - 1).extend(cell, targets[cell], offset)) {
                tile.runs.add(new Run(cell, targets[cell], offset));
            }
        }
        return tiles.values();
    }

    /** The columns of the cells that lie outside the region. */
    IntStream outside() {
        return IntStream.range(0, targets.length)
                .filter(cell -> targets[cell] >= 0 && !series.inside[cell])
                .map(cell -> targets[cell]);
    }
}
