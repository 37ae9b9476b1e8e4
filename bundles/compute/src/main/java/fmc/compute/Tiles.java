package fmc.compute;

import fmc.api.data.Block;

/**
 * A block's float32 copy, laid out for {@link Arithmetic#rank}.
 *
 * @param lengths each row's squared length in the frame; NaN for one that has gaps or is too far out
 */
record Tiles(float[] values, int count, float[] lengths) {
    private static final int TILE = Arithmetic.TILE;

    static Tiles of(Block block, Frame frame) {
        return block.cached(frame, Tiles.class, () -> pack(block, frame));
    }

    private static Tiles pack(Block block, Frame frame) {
        int width = block.width();
        int count = (block.rows() + TILE - 1) / TILE;
        float[] values = new float[count * (width + 1) * TILE];
        float[] lengths = new float[block.rows()];
        double[] row = new double[width];
        for (int r = 0; r < block.rows(); r++) {
            lengths[r] = packRow(block.row(r, row), frame, values, r / TILE * (width + 1) * TILE + r % TILE);
        }
        return new Tiles(values, count, lengths);
    }

    private static float packRow(double[] row, Frame frame, float[] values, int at) {
        double length = 0;
        for (int c = 0; c < row.length; c++) {
            double x = (row[c] - frame.centre[c]) * frame.scale;
            values[at + c * TILE] = (float) x;
            length += x * x;
        }
        values[at + row.length * TILE] = (float) (length * (1 - frame.rounding));
        return length < Frame.TOO_FAR ? (float) length : Float.NaN;
    }
}
