package fmc.netcdf.files;

import fmc.formats.arrays.NumberType;
import fmc.formats.files.DataFile;
import fmc.netcdf.arrays.AttributeValue;
import fmc.netcdf.hdf5.Hdf5Dataset;
import fmc.netcdf.hdf5.Hdf5File;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds NetCDF's variables among an HDF5 file's data sets. A dimension is a data set too, to which the variables refer. */
final class Netcdf4Header {
    private static final String BARE_DIMENSION = "This is a netCDF dimension but not a netCDF variable";

    /** Starts the name of a variable that has a dimension's name, but is not its axis. */
    private static final String NOT_AN_AXIS = "_nc4_non_coord_";

    private Netcdf4Header() {}

    static List<NetcdfVariable> variables(DataFile file, FileChannel in) {
        List<Hdf5Dataset> datasets = Hdf5File.datasets(file, in);
        Map<Long, Hdf5Dataset> byAddress = new HashMap<>();
        datasets.forEach(dataset -> byAddress.put(dataset.address(), dataset));
        List<NetcdfVariable> variables = new ArrayList<>();
        for (Hdf5Dataset dataset : datasets) {
            NumberType type = dataset.type();
            Map<String, AttributeValue> attributes = type == null ? Map.of() : dataset.attributes();
            if (type == null
                    || attributes
                            .getOrDefault("NAME", AttributeValue.of(""))
                            .text()
                            .startsWith(BARE_DIMENSION)) {
                continue;
            }
            int[] shape = dataset.shape();
            long[] references = dataset.references("DIMENSION_LIST");
            List<String> dimensions = new ArrayList<>();
            for (int d = 0; d < shape.length; d++) {
                Hdf5Dataset dimension = d < references.length
                        ? byAddress.get(references[d])
                        : d == 0 && attributes.containsKey("CLASS") ? dataset : null;
                dimensions.add(dimension == null ? "dim" + d : dimension.path());
            }
            variables.add(new NetcdfVariable(
                    dataset.path().replace(NOT_AN_AXIS, ""),
                    dimensions,
                    shape,
                    dataset.isUnlimited(),
                    type,
                    attributes,
                    dataset::array));
        }
        variables.sort(Comparator.comparing(NetcdfVariable::name));
        return variables;
    }
}
