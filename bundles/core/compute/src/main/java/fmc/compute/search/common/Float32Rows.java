package fmc.compute.search.common;

import fmc.api.data.Block;
import fmc.api.data.MemoKey;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.WeightsAndGaps;

/**
 * A block's rows in a frame, as float32.
 *
 * @param offsets each row's {@link Float32Frame#offset}
 */
public record Float32Rows(float[] values, float[] offsets) {
    private record Key(Float32Frame frame) implements MemoKey<Float32Rows> {}

    public static Float32Rows of(Block block, Float32Frame frame) {
        return block.memo(new Key(frame), () -> make(block, frame));
    }

    private static Float32Rows make(Block block, Float32Frame frame) {
        float[] own = frame.identity ? block.floats() : null;
        float[] values = own != null ? own : new float[block.rows() * block.width()];
        float[] offsets = own != null ? WeightsAndGaps.lengths(block).clone() : new float[block.rows()];
        Arithmetic arithmetic = Simd.forRowsOf(block);
        for (int r = 0; r < offsets.length; r++) {
            offsets[r] = frame.offset(own != null ? offsets[r] : frame.copy(block, r, values, arithmetic));
        }
        return new Float32Rows(values, offsets);
    }
}
