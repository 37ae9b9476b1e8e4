package fmc.netcdf.hdf5;

import fmc.formats.files.DataFile;
import io.jhdf.HdfFile;
import io.jhdf.Superblock;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** The data sets of an HDF5 file. The library throws unchecked exceptions for a damaged one. */
public final class Hdf5File {
    /** Hard links can make groups hold each other. */
    private static final int DEEPEST_GROUP = 8;

    private Hdf5File() {}

    /** Every data set, in the root group and below it. Links are not followed, as they may lead to other files. They need the channel open. */
    public static List<Hdf5Dataset> datasets(DataFile file, FileChannel in) {
        file.require((double) Superblock.readSuperblock(in, 0).getEndOfFileAddress());
        List<Hdf5Dataset> found = new ArrayList<>();
        collect(file, new HdfFile(in), 0, found);
        return found;
    }

    private static void collect(DataFile file, Group group, int depth, List<Hdf5Dataset> found) {
        for (Node node : group) {
            if (!node.isLink() && node instanceof Dataset dataset) {
                found.add(new Hdf5Dataset(file, dataset));
            } else if (!node.isLink() && node instanceof Group inner && depth < DEEPEST_GROUP) {
                collect(file, inner, depth + 1, found);
            }
        }
    }
}
