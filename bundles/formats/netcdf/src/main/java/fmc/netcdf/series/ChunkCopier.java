package fmc.netcdf.series;

import fmc.api.InputException;
import fmc.formats.arrays.NumberType;
import fmc.netcdf.series.FieldCells.Run;
import fmc.netcdf.series.FieldCells.Tile;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies values from one file's chunks into a batch.
 *
 * @param gapsOnly whether cells that have a value keep it
 */
record ChunkCopier(RowArrays batch, FieldCells field, StoredField part, boolean gapsOnly) {
    /** Some rows' cells that lie in one chunk. */
    record Piece(Tile tile, List<Integer> rows) {}

    /** Long runs are unpacked in parts that stay in the processor's cache. */
    private static final int PART = 2048;

    void copy(List<Piece> pieces) {
        double[] values = new double[PART];
        int time = part.timeDimension();
        int stepBytes = time < 0 ? 0 : part.array().strides()[time];
        part.file().seek(in -> {
            for (Piece piece : pieces) {
                int[] origin = piece.tile.origin().clone();
                int index = field.steps().get(piece.rows.get(0)).index();
                int firstStep = index - index % part.stepsPerChunk();
                if (time >= 0) {
                    origin[time] = firstStep;
                }
                ByteBuffer chunk = part.array().read(in.getChannel(), origin);
                FloatBuffer floats =
                        chunk != null && part.packing().isPlainFloat() && !gapsOnly ? chunk.asFloatBuffer() : null;
                for (int row : piece.rows) {
                    int start = (field.steps().get(row).index() - firstStep) * stepBytes;
                    for (Run run : piece.tile.runs()) {
                        if (floats == null || !copyFloats(floats, start, run, row)) {
                            unpack(chunk, start, run, row, values);
                        }
                    }
                }
            }
            return this;
        });
    }

    /** The short way for floats that need no unpacking. It gives false if the run needs the long one. */
    private boolean copyFloats(FloatBuffer chunk, int start, Run run, int row) {
        float[] into = batch.blockOf(row).floats();
        if (into == null || run.stride != Float.BYTES) {
            return false;
        }
        int at = batch.startOf(row) + run.target;
        chunk.get((start + run.offset) / Float.BYTES, into, at, run.length);
        return part.packing().blank(into, at, run.length);
    }

    private void unpack(@Nullable ByteBuffer chunk, int start, Run run, int row, double[] values) {
        for (int done = 0; done < run.length; done += PART) {
            int count = Math.min(PART, run.length - done);
            if (chunk == null) {
                Arrays.fill(values, 0, count, Double.NaN);
            } else {
                load(chunk, start + run.offset + done * run.stride, run.stride, values, count);
            }
            int refused = part.packing().unpack(values, count);
            if (refused >= 0) {
                throw new InputException(
                        part.file() + ", " + field.series().field.columns().get(run.cell + done + refused) + " at "
                                + field.steps().get(row).id(true),
                        part.packing().objection(values[refused]));
            }
            batch.set(row, run.target + done, values, count, gapsOnly);
        }
    }

    private void load(ByteBuffer chunk, int offset, int stride, double[] into, int count) {
        NumberType type = part.packing().type();
        if (type == NumberType.I2) {
            // Packed data is nearly always of this type, and a loop of its own is much faster.
            for (int i = 0; i < count; i++) {
                into[i] = chunk.getShort(offset + i * stride);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            into[i] = type.get(chunk, offset + i * stride);
        }
    }
}
