package fmc.netcdf.series;

import fmc.formats.files.DataFile;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.cf.Packing;
import fmc.netcdf.cf.TimeSteps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one file keeps the cells of one field.
 *
 * @param timeDimension the variable's dimension of time, or −1 if it is one step
 * @param dimensions the variable's dimension for each of the field's
 * @param indices along each of the field's dimensions, the stored index of each cell
 * @param layers as {@link fmc.netcdf.cf.VariableGrid#layers} gives them
 */
record StoredField(
        DataFile file,
        ChunkedArray array,
        Packing packing,
        TimeSteps steps,
        int timeDimension,
        int[] dimensions,
        int[][] indices,
        List<int[]> layers) {
    /** There is one for each file and field, and comparing their dates would take long. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** How many steps a chunk has. */
    int stepsPerChunk() {
        return timeDimension < 0 ? 1 : array.chunk()[timeDimension];
    }
}
