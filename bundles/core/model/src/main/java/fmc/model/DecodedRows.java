package fmc.model;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.formats.arrays.Npy;
import fmc.formats.cells.Cells;
import fmc.formats.writing.CsvBuilder;
import fmc.model.files.FileContent;
import fmc.model.labels.Assignments;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The CSV of {@code fmc decode}: a line of values for each line of codes. */
final class DecodedRows implements FileContent {
    private static final int BLOCKS_AT_ONCE = 256;

    private final BoundModel fit;
    private final String place;
    private final Dataset codes;

    DecodedRows(BoundModel fit, Sheet sheet, String place, Runner runner) {
        this.fit = fit;
        this.place = place;
        int[] columns = columns(sheet);
        codes = new Dataset(
                Arrays.stream(columns).mapToObj(sheet.names()::get).toList(),
                runner.keep(sheet.feed(columns, new int[0], -1)));
        // A bad code is refused before anything is written.
        codes.inOrder(this::indices, checked -> {});
    }

    /** What was received if the file says, or else what was sent, or else the only columns that there are. */
    private int[] columns(Sheet sheet) {
        int branches = fit.branches().size();
        for (String name : List.of("received", "code")) {
            int[] found = fit.branches().stream()
                    .mapToInt(branch -> sheet.names().indexOf(branch.qualify(name)))
                    .toArray();
            if (Arrays.stream(found).allMatch(column -> column >= 0)) {
                boolean sent = name.equals("code") && sheet.names().contains("distance");
                if (sent && !IntStream.range(0, branches).allMatch(b -> Assignments.isSquare(fit.chain(), b))) {
                    throw new InputException(
                            place,
                            "holds the codes that were sent, but this model's kernels turn them into other codes; encode with --transmit");
                }
                return found;
            }
        }
        if (sheet.names().size() != branches || (sheet.named() && branches > 1)) {
            throw new InputException(
                    place,
                    "needs the columns "
                            + fit.branches().stream()
                                    .map(branch -> branch.qualify("code"))
                                    .toList() + "; give what \"fmc encode\" writes");
        }
        return IntStream.range(0, branches).toArray();
    }

    private int[][] indices(Block block) {
        int[][] indices = new int[block.width()][block.rows()];
        for (int b = 0; b < indices.length; b++) {
            int size = fit.chain().state().codebooks().get(b).rows();
            for (int r = 0; r < block.rows(); r++) {
                double code = block.get(r, b);
                if (!Double.isNaN(code) && (code != Math.rint(code) || code < 0 || code >= size)) {
                    throw new InputException(
                            place + ", row " + (block.first() + r + 1),
                            Cells.of(code) + " is not a code of this model; use a whole number from 0 to "
                                    + (size - 1));
                }
                indices[b][r] = Double.isNaN(code) ? -1 : (int) code;
            }
        }
        return indices;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        new CsvBuilder().header(fit.decoded().columns()).drainTo(out);
        int size = fit.chain().state().codebooks().get(0).rows();
        if (fit.branches().size() > 1 || size > codes.rows()) {
            int width = fit.decoded().columns().size();
            for (int first = 0; first < codes.blocks().size(); first += BLOCKS_AT_ONCE) {
                int[][] indices = joined(
                        codes.blocks().subList(first, Math.min(codes.blocks().size(), first + BLOCKS_AT_ONCE)));
                FileContent.inSlices(
                        codes.runner(),
                        indices[0].length,
                        width,
                        (from, to) -> lines(BoundModel.between(indices, from, to)),
                        out);
            }
            return;
        }
        // Codes repeat, so each one's line is made once; the first is that of no code.
        List<byte[]> lines = codes.runner().map(size + 1, line -> lines(new int[][] {{line - 1}}));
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

    /** The same rows as a NumPy array. */
    FileContent asArray() {
        return out -> {
            Npy.writeHeader(out, codes.rows(), fit.decoded().columns().size());
            for (Block block : codes.blocks()) {
                Npy.writeValues(out, fit.decode(indices(block)).values().values());
            }
        };
    }

    private byte[] lines(int[][] indices) {
        Matrix rows = fit.decode(indices).values();
        CsvBuilder csv = new CsvBuilder();
        for (int r = 0; r < rows.rows(); r++) {
            csv.numbers(rows.row(r)).endRow();
        }
        return csv.bytes();
    }
}
