package fmc.model;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.run.Model;
import fmc.ingest.table.Table;
import fmc.model.files.FileContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CSV of {@code fmc encode}. Blocks are encoded and formatted side by side, and written in order. It can travel to
 * whichever process holds the rows.
 */
record EncodedRows(BoundModel fit, Dataset raw, Dataset rows, List<String> texts, Set<Model.Extra> extras)
        implements FileContent {
    /** With more values in a line, a block's text is too large to hold for each thread. */
    private static final int WIDE = 256;

    static EncodedRows of(BoundModel fit, Table table, Set<Model.Extra> extras) {
        if (extras.contains(Model.Extra.IMPUTED)
                && !fit.preparation().inDataUnits(fit.decoded().space())) {
            throw new InputException(
                    "transforms." + (fit.decoded().space() - 1),
                    "has no inverse, so gaps cannot be filled in the data's units; train without it, or do not impute");
        }
        List<String> texts = Stream.of(table.fileColumn(), table.id())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return new EncodedRows(fit, table.rows(), fit.admit(table.rows()), texts, extras);
    }

    private CodeLines lines() {
        return new CodeLines(fit, raw, texts, extras);
    }

    private CodeLines.Page page(CodeLines lines, Block block) {
        return lines.new Page(block, fit.chain().encode(rows, block, fit.seed()));
    }

    private int values() {
        return extras.contains(Model.Extra.IMPUTED) ? raw.width() : 1;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        if (values() > WIDE && rows.store().residence() != Residence.CLUSTER) {
            parts().apply(rows.blocks()).writeTo(out);
            return;
        }
        CodeLines lines = lines();
        out.write(lines.header());
        FileContent.inOrder(chunks -> rows.inOrder(new Formatter(this, lines), chunks), out);
    }

    /** Makes a file, with its own header, of any stretch of the transformed blocks. It takes one block at a time. */
    Function<List<Block>, FileContent> parts() {
        CodeLines lines = lines();
        return blocks -> out -> {
            out.write(lines.header());
            for (Block block : blocks) {
                CodeLines.Page page = page(lines, block);
                FileContent.inSlices(rows.runner(), page.rows(), values(), page::lines, out);
            }
        };
    }

    /** A block's lines. Where it is sent to, it sets the columns up once. */
    private static final class Formatter implements BlockFunction<byte[]> {
        private static final long serialVersionUID = 1;
        private final EncodedRows source;
        private transient volatile @Nullable CodeLines made;

        Formatter(EncodedRows source, CodeLines made) {
            this.source = source;
            this.made = made;
        }

        @Override
        public byte[] apply(Block block) {
            CodeLines lines = made;
            if (lines == null) {
                lines = source.lines();
                made = lines;
            }
            return source.page(lines, block).lines(0, block.rows());
        }
    }
}
