package fmc.netcdf.files;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.hdf5.Hdf5File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** An open NetCDF file of any format, and its variables of numbers. */
public record NetcdfFile(DataFile file, FileChannel channel, List<NetcdfVariable> variables) {
    /** Opens a file, takes what is needed from it, and closes it. */
    public static <T> T read(Path path, Function<NetcdfFile, T> reading) {
        DataFile file = new DataFile(path);
        return file.seek(in -> {
            FileChannel channel = in.getChannel();
            String magic = new String(ChunkedArray.bytes(channel, 0, 4).array(), StandardCharsets.ISO_8859_1);
            List<NetcdfVariable> variables = switch (magic) {
                case "CDF\1", "CDF\2", "CDF\5" -> new ClassicHeader(file, channel, magic.charAt(3)).variables();
                case "\211HDF" -> orDamaged(file, () -> Netcdf4Header.variables(file, channel));
                case "GRIB" -> throw file.fault("is a GRIB file; convert it, as cdo -f nc copy does");
                case "PK\3\4" -> throw file.fault("is a zip archive; unpack it, and give the files in it");
                default ->
                    throw file.fault(
                            "is not a NetCDF file, since it starts with neither CDF nor HDF; check that it was downloaded whole, and unpack it if it is compressed");
            };
            return reading.apply(new NetcdfFile(file, channel, variables));
        });
    }

    private static <T> T orDamaged(DataFile file, Supplier<T> reading) {
        return Hdf5File.orDamaged(file, "rewrite it with nccopy", reading);
    }

    public Optional<NetcdfVariable> variable(String name) {
        return variables.stream()
                .filter(variable -> variable.name().equals(name))
                .findFirst();
    }

    /** The variable that gives the positions along a dimension. */
    public Optional<NetcdfVariable> axis(String dimension) {
        return variable(dimension).filter(NetcdfVariable::isAxis);
    }

    public ChunkedArray array(NetcdfVariable variable) {
        return orDamaged(file, variable.array());
    }

    /** All of a small variable's numbers, as they are stored. */
    public double[] stored(NetcdfVariable variable) {
        double count = Arrays.stream(variable.shape()).asDoubleStream().reduce(1, (a, b) -> a * b);
        Limits.checkInflation(file.toString(), file.size(), (long) (count * Double.BYTES));
        Limits.checkMemory(file.toString(), variable.toString(), (long) (count * Double.BYTES), "give a smaller file");
        try {
            return array(variable).readAll(channel, variable.shape());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
