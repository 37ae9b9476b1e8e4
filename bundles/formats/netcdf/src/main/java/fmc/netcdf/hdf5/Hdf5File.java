package fmc.netcdf.hdf5;

import fmc.api.InputException;
import fmc.formats.files.DataFile;
import io.jhdf.HdfFile;
import io.jhdf.Superblock;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The data sets of an HDF5 file. The library throws unchecked exceptions for a damaged one. */
public final class Hdf5File {
    /** Hard links can make groups hold each other. */
    private static final int DEEPEST_GROUP = 8;

    private Hdf5File() {}

    /** Every data set, in the root group and below it. Links are not followed, as they may lead to other files. They need the channel open. */
    public static List<Hdf5Dataset> datasets(DataFile file, FileChannel in) {
        List<Hdf5Dataset> found = new ArrayList<>();
        collect(file, open(file, in), 0, found);
        return found;
    }

    /** The root group, which needs the channel open. */
    public static Hdf5Group root(DataFile file, FileChannel in) {
        return new Hdf5Group(file, open(file, in));
    }

    private static Group open(DataFile file, FileChannel in) {
        file.require((double) Superblock.readSuperblock(in, 0).getEndOfFileAddress());
        return new HdfFile(in);
    }

    /** Turns the library's exceptions into a complaint about the file, which ends with a cure. */
    public static <T> T orDamaged(DataFile file, String cure, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw file.fault("is cut short or damaged, or uses a part of HDF5 that is not read (" + cause.getMessage()
                    + "); copy it again, or " + cure);
        }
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
