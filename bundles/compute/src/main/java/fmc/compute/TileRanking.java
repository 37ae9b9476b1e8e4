package fmc.compute;

import fmc.api.data.Block;

/** One block's search with the rows in the lanes. For few, narrow codes, trying them all this way beats any skipping. */
final class TileRanking extends Ranking {
    private static final int TILE = Arithmetic.RUN;

    TileRanking(Search search, Block block, boolean both) {
        super(search, block, both);
        float[] tiles = block.cached(search.frame.tilesKey, float[].class, () -> pack(block, search.frame));
        int[] keys = new int[3 * TILE];
        for (int tile = 0; tile * TILE < rows; tile++) {
            search.arithmetic.rankTile(tiles, tile, block.width(), search.packed[0].runs(), keys);
            settle(tile * TILE, keys, tiles, (tile * (block.width() + 1) + block.width()) * TILE);
        }
    }

    private static float[] pack(Block block, Frame frame) {
        int width = block.width();
        float[] tiles = new float[(block.rows() + TILE - 1) / TILE * (width + 1) * TILE];
        for (int r = 0; r < block.rows(); r++) {
            int at = r / TILE * (width + 1) * TILE + r % TILE;
            tiles[at + width * TILE] = frame.offset(frame.copy(block, r, tiles, at, TILE));
        }
        return tiles;
    }

    private void settle(int from, int[] keys, float[] tiles, int offsets) {
        float[] slacks = search.packed[0].slacks();
        for (int i = 0; i < Math.min(TILE, rows - from); i++) {
            float offset = tiles[offsets + i];
            if (atLeast(keys[TILE + i]) > atMost(keys[i], slacks, offset)
                    && (!both || atLeast(keys[2 * TILE + i]) > atMost(keys[TILE + i], slacks, offset))) {
                winners[from + i] = keys[i] & ~mask;
                if (both) {
                    runnersUp[from + i] = keys[TILE + i] & ~mask;
                }
            } else {
                settleDoubt(from + i, keys[i], keys[TILE + i], keys[2 * TILE + i], offset);
            }
        }
    }

    private void settleDoubt(int r, int first, int second, int third, float offset) {
        float[] slacks = search.packed[0].slacks();
        if (atLeast(third) > Math.max(atMost(first, slacks, offset), atMost(second, slacks, offset))) {
            compare(r, first & ~mask, second & ~mask);
        } else {
            scan(r, group -> true);
        }
    }
}
