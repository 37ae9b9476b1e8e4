package fmc.model;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.api.source.Sheet;
import fmc.formats.cells.Cells;
import fmc.formats.writing.RepeatedRows;
import fmc.model.tables.Batches;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The table of {@code fmc decode}: a row of values for each row of codes. */
final class DecodedRows implements OutputTable, RepeatedRows {
    private static final int BLOCKS_AT_ONCE = 256;

    private final BoundModel model;
    private final String place;
    private final Dataset codes;
    private final List<OutputColumn> columns;

    /** Whether −1 stands for no code, as it does in an array, which has no empty cells. */
    private final boolean unnamed;

    DecodedRows(BoundModel model, Sheet sheet, String place, Runner runner) {
        this.model = model;
        this.place = place;
        columns = model.decoded().columns().stream().map(OutputColumn::real).toList();
        unnamed = !sheet.named();
        int[] read = codeColumns(sheet);
        codes = new Dataset(
                Arrays.stream(read).mapToObj(sheet.names()::get).toList(),
                runner.keep(sheet.feed(read, new int[0], -1)));
        // A bad code is refused before anything is written.
        codes.inOrder(this::indices, checked -> {});
    }

    /** What was received if the file says, or else what was sent, or else the only columns that there are. */
    private int[] codeColumns(Sheet sheet) {
        int branches = model.branches().size();
        for (String name : List.of("received", "code")) {
            int[] found = model.branches().stream()
                    .mapToInt(branch -> sheet.names().indexOf(branch.qualify(name)))
                    .toArray();
            if (Arrays.stream(found).allMatch(column -> column >= 0)) {
                boolean sent = name.equals("code") && sheet.names().contains("distance");
                if (sent && !model.hasVectorPerCode()) {
                    throw new InputException(
                            place,
                            "holds the codes that were sent, but this model's kernels turn them into other codes; encode with --transmit");
                }
                return found;
            }
        }
        if (!sheet.named() && sheet.names().size() != branches) {
            throw new InputException(
                    place,
                    "needs a column for each codebook, and has " + sheet.names().size() + " where the model has "
                            + branches + "; give what \"fmc encode\" writes with this model");
        } else if (sheet.named() && (sheet.names().size() != branches || branches > 1)) {
            throw new InputException(
                    place,
                    "needs the columns "
                            + model.branches().stream()
                                    .map(branch -> branch.qualify("code"))
                                    .toList() + "; give what \"fmc encode\" writes");
        }
        return IntStream.range(0, branches).toArray();
    }

    private int[][] indices(Block block) {
        int[][] indices = new int[block.width()][block.rows()];
        for (int b = 0; b < indices.length; b++) {
            int size = model.chain().state().codebooks().get(b).rows();
            for (int r = 0; r < block.rows(); r++) {
                double code = block.get(r, b);
                boolean none = Double.isNaN(code) || (unnamed && code == -1);
                if (!none && (code != Math.rint(code) || code < 0 || code >= size)) {
                    throw new InputException(
                            place + ", row " + (block.first() + r + 1),
                            Cells.of(code) + " is not a code of this model; use a whole number from 0 to "
                                    + (size - 1));
                }
                indices[b][r] = none ? -1 : (int) code;
            }
        }
        return indices;
    }

    @Override
    public List<OutputColumn> columns() {
        return columns;
    }

    @Override
    public long rows() {
        return codes.rows();
    }

    @Override
    public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
        List<Block> blocks = codes.blocks();
        for (int first = 0; first < blocks.size(); first += BLOCKS_AT_ONCE) {
            int[][] indices = joined(blocks.subList(first, Math.min(blocks.size(), first + BLOCKS_AT_ONCE)));
            Batches.inSlices(
                    codes.runner(),
                    indices[0].length,
                    columns.size(),
                    (from, to) -> decode(BoundModel.between(indices, from, to)),
                    function,
                    results);
        }
    }

    @Override
    public void write(BatchFunction<byte[]> format, OutputStream out) throws IOException {
        int size = model.chain().state().codebooks().get(0).rows();
        if (model.branches().size() > 1 || size > codes.rows()) {
            inOrder(format, out::write);
            return;
        }
        // Codes repeat, so each one's line is made once; the first is that of no code.
        List<byte[]> lines = codes.runner().map(size + 1, line -> format.apply(decode(new int[][] {{line - 1}})));
        OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        for (Block block : codes.blocks()) {
            for (int code : indices(block)[0]) {
                buffered.write(lines.get(code + 1));
            }
        }
        buffered.flush();
    }

    private int[][] joined(List<Block> blocks) {
        List<int[][]> parts = blocks.stream().map(this::indices).toList();
        return IntStream.range(0, codes.width())
                .mapToObj(b -> parts.stream()
                        .flatMapToInt(part -> IntStream.of(part[b]))
                        .toArray())
                .toArray(int[][]::new);
    }

    private RowBatch decode(int[][] indices) {
        return new RowBatch(model.decode(indices).values());
    }
}
