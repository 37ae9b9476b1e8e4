package fmc.netcdf.anndata;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sparse.CompressedMatrix;
import fmc.formats.sparse.NumberStream;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.hdf5.Hdf5Dataset;
import fmc.netcdf.hdf5.Hdf5Group;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A matrix as AnnData stores it: one dense array, or a group with the three arrays of CSR or CSC. */
record AnnMatrix(long rows, int width, boolean sparse, Feed feed) {
    /** Empty if there is no such matrix in the group. */
    static Optional<AnnMatrix> in(DataFile file, Hdf5Group parent, String name) {
        return parent.dataset(name)
                .filter(dataset -> dataset.shape().length == 2 && dataset.type() != null)
                .map(dataset -> dense(file, dataset.array(), dataset.shape()[0], dataset.shape()[1]))
                .or(() -> parent.group(name).filter(AnnMatrix::isSparse).map(group -> sparse(file, group)));
    }

    static boolean isIn(Hdf5Group parent, String name) {
        return parent.dataset(name)
                        .filter(dataset -> dataset.shape().length == 2 && dataset.type() != null)
                        .isPresent()
                || parent.group(name).filter(AnnMatrix::isSparse).isPresent();
    }

    private static boolean isSparse(Hdf5Group group) {
        return group.dataset("indptr").isPresent()
                && group.dataset("data").map(Hdf5Dataset::type).isPresent();
    }

    /** Early versions gave these attributes other names. */
    private static List<String> attribute(Hdf5Group group, String name, String formerName) {
        return group.attribute(name).isEmpty() ? group.attribute(formerName) : group.attribute(name);
    }

    private static AnnMatrix sparse(DataFile file, Hdf5Group group) {
        List<Long> shape = attribute(group, "shape", "h5sparse_shape").stream()
                .map(Long::valueOf)
                .toList();
        Limits.checkSparse(file.toString(), shape.get(0), shape.get(1));
        boolean byRow =
                attribute(group, "encoding-type", "h5sparse_format").get(0).startsWith("csr");
        Stored pointers = Stored.of(file, group, "indptr");
        Stored indices = Stored.of(file, group, "indices");
        Stored values = Stored.of(file, group, "data");
        CompressedMatrix matrix = new CompressedMatrix(
                file.toString(),
                shape.get(0),
                shape.get(1).intValue(),
                byRow,
                values.length,
                values.array.type().fitsFloat());
        return new AnnMatrix(
                matrix.rows(),
                matrix.width(),
                true,
                matrix.feed(reading -> file.seek(in -> {
                    FileChannel channel = in.getChannel();
                    reading.from(new CompressedMatrix.Streams(
                            pointers.open(channel), indices.open(channel), values.open(channel)));
                    return true;
                })));
    }

    /** An array with one dimension. */
    private record Stored(ChunkedArray array, int length) {
        static Stored of(DataFile file, Hdf5Group group, String name) {
            Hdf5Dataset dataset = group.dataset(name).orElseThrow();
            Stored stored = new Stored(dataset.array(), dataset.shape()[0]);
            Limits.checkInflation(
                    file.toString(),
                    file.size(),
                    (long) stored.length * stored.array.type().bytes());
            return stored;
        }

        NumberStream open(FileChannel in) {
            return new NumberStream() {
                private final int chunk = array.chunk()[0];
                private ByteBuffer bytes = ByteBuffer.allocate(0);
                private int passed;

                @Override
                public double[] next(int count) throws IOException {
                    if (count > length - passed) {
                        throw new EOFException();
                    }
                    double[] numbers = new double[count];
                    for (int done = 0; done < count; ) {
                        int at = passed % chunk;
                        bytes = at == 0 ? chunkAt(array, in, passed) : bytes;
                        int more = Math.min(count - done, chunk - at);
                        int size = array.type().bytes();
                        array.type().get(bytes.slice(at * size, more * size).order(bytes.order()), numbers, done, more);
                        done += more;
                        passed += more;
                    }
                    return numbers;
                }
            };
        }
    }

    /** A chunk that was never written is all zeros. */
    private static ByteBuffer chunkAt(ChunkedArray array, FileChannel in, int... origin) throws IOException {
        ByteBuffer bytes = array.read(in, origin);
        return bytes != null
                ? bytes
                : ByteBuffer.allocate(
                        Arrays.stream(array.chunk()).reduce(array.type().bytes(), Math::multiplyExact));
    }

    private static AnnMatrix dense(DataFile file, ChunkedArray array, int rows, int width) {
        Limits.check(file.toString(), rows, width);
        Limits.checkInflation(
                file.toString(), file.size(), (long) rows * width * array.type().bytes());
        return new AnnMatrix(
                rows,
                width,
                false,
                (runner, runs) -> runner.inOrder(
                        Block.count(rows),
                        b -> file.seek(in -> block(
                                array,
                                in.getChannel(),
                                b * Block.ROWS,
                                Math.min(Block.ROWS, rows - b * Block.ROWS),
                                width)),
                        runs));
    }

    private static Block block(ChunkedArray array, FileChannel in, int first, int rows, int width) throws IOException {
        int[] chunk = array.chunk();
        int[] strides = array.strides();
        int size = array.type().bytes();
        double[] values = new double[rows * width];
        for (int top = first - first % chunk[0]; top < first + rows; top += chunk[0]) {
            for (int left = 0; left < width; left += chunk[1]) {
                ByteBuffer bytes = chunkAt(array, in, top, left);
                int count = Math.min(chunk[1], width - left);
                for (int r = Math.max(first, top); r < Math.min(first + rows, top + chunk[0]); r++) {
                    ByteBuffer line =
                            bytes.slice((r - top) * strides[0], count * size).order(bytes.order());
                    array.type().get(line, values, (r - first) * width + left, count);
                }
            }
        }
        // A block keeps its precision when it is given other values.
        return array.type().fitsFloat()
                ? Block.of(first, rows, 0, new float[0]).withValues(width, values)
                : Block.of(first, rows, width, values);
    }
}
