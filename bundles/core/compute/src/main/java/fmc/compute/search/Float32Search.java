package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.provider.ScoreTable;
import fmc.compute.search.scores.CentredCodes;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.io.Serializable;
import java.util.Optional;

/** A data set and its codebooks as the float32 numbers that a device ranks, centred and scaled as the processor's own search has them. */
public final class Float32Search {
    /** Past this, the bound on a sum's error would be of no use. */
    private static final int MOST_COLUMNS = 1 << 21;

    private final Dataset data;
    private final Block probe;
    private final Float32Frame frame;

    public Float32Search(Dataset data) {
        this.data = data;
        probe = ProbeRows.of(data);
        frame = Float32Frame.of(probe);
    }

    public float[] values(Block block) {
        return Float32Rows.of(block, frame).values();
    }

    /** The ‖x‖² of a {@link ScoreTable} for each row; NaN for one that has gaps or is too far out, which only float64 can search. */
    public float[] squares(Block block) {
        return Float32Rows.of(block, frame).offsets();
    }

    private record AllFloat32(boolean holds) implements Serializable {}

    /** Whether {@link #values} are the rows' own, neither rounded nor moved. */
    public boolean keepsValues() {
        return frame.identity
                && data.memo(
                                AllFloat32.class,
                                () -> new AllFloat32(!data.map(block -> block.floats() != null)
                                        .contains(false)))
                        .holds;
    }

    /** Empty if the codes are beyond float32. */
    public Optional<ScoreTable> scores(BiasedCodebook targets, Arithmetic arithmetic) {
        CentredCodes codes = CentredCodes.of(targets, probe, arithmetic);
        return codes.fitsFloat32() && targets.width() <= MOST_COLUMNS ? Optional.of(codes.table()) : Optional.empty();
    }
}
