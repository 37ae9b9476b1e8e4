package fmc.experiment.model;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.run.Model;
import fmc.api.train.Encoded;
import fmc.experiment.files.Content;
import fmc.experiment.table.Preparation;
import fmc.experiment.table.Table;
import fmc.formats.CsvWriter;
import fmc.formats.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CSV of {@code fmc encode}. Blocks are encoded and formatted side by side, and written in order. */
final class EncodedRows implements Content {
    private final Source source;
    private final Fit fit;
    private final Dataset raw;
    private final Dataset rows;
    private final List<String> texts;
    private final boolean imputed;
    private final boolean received;
    private final List<IntFunction<double[]>> positions;

    /** All that the lines are made from, in whichever process holds the rows. */
    record Source(Fit fit, Dataset raw, Dataset rows, List<String> texts, Set<Model.Extra> extras) {
        static Source of(Fit fit, Table table, Set<Model.Extra> extras) {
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
            return new Source(fit, table.rows(), fit.admit(table.rows()), texts, extras);
        }

        /** Makes a file, with its own header, of any stretch of the transformed blocks. */
        Function<List<Block>, Content> parts() {
            EncodedRows encoded = new EncodedRows(this);
            return blocks -> out -> {
                encoded.writeHeader(out);
                for (Block block : blocks) {
                    out.write(encoded.lines(block));
                }
            };
        }
    }

    EncodedRows(Source source) {
        this.source = source;
        fit = source.fit();
        raw = source.raw();
        rows = source.rows();
        texts = source.texts();
        imputed = source.extras().contains(Model.Extra.IMPUTED);
        received = source.extras().contains(Model.Extra.RECEIVED);
        positions = fit.branches().stream()
                .map(branch -> positions(branch.lattice(), rows.rows()))
                .toList();
    }

    /** Each code's position, worked out once if codes repeat. The code −1 has none. */
    private static IntFunction<double[]> positions(Lattice lattice, long rows) {
        double[] none = new double[Places.names(lattice).size()];
        Arrays.fill(none, Double.NaN);
        double[][] known = new double[lattice.size() < rows ? lattice.size() : 0][];
        Arrays.setAll(known, code -> Places.of(lattice, code));
        return code -> code < 0 ? none : code < known.length ? known[code] : Places.of(lattice, code);
    }

    /** Where a user's column has the name of one of ours, theirs gives way. */
    private List<String> header() {
        List<String> own = new ArrayList<>();
        fit.branches().forEach(branch -> own.add(branch.qualify("code")));
        fit.branches().forEach(branch -> Places.names(branch.lattice()).forEach(axis -> own.add(branch.qualify(axis))));
        own.add("distance");
        if (fit.marks().hasClusters()) {
            own.add("cluster");
        }
        if (fit.marks().hasLabels()) {
            own.add("predicted");
        }
        if (received) {
            fit.branches().forEach(branch -> own.add(branch.qualify("received")));
        }
        int count = own.size();
        own.addAll(texts);
        own.addAll(imputed ? raw.columns() : List.of());
        List<String> header = new ArrayList<>(Names.distinct(own));
        Collections.rotate(header.subList(0, count + texts.size()), texts.size());
        return header;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        writeHeader(out);
        Content.inOrder(chunks -> rows.inOrder(new Lines(source, this), chunks), out);
    }

    /** A block's lines. Where it is sent to, it makes its own formatter once. */
    private static final class Lines implements BlockFunction<byte[]> {
        private static final long serialVersionUID = 1;
        private final Source source;
        private transient volatile @Nullable EncodedRows made;

        Lines(Source source, EncodedRows made) {
            this.source = source;
            this.made = made;
        }

        @Override
        public byte[] apply(Block block) {
            EncodedRows encoded = made;
            if (encoded == null) {
                encoded = new EncodedRows(source);
                made = encoded;
            }
            return encoded.lines(block);
        }
    }

    private void writeHeader(OutputStream out) throws IOException {
        new CsvWriter().header(header()).drainTo(out);
    }

    private byte[] lines(Block block) {
        Block given = raw.store().get(block.index());
        Encoded encoded = fit.chain().encode(rows, block, fit.seed());
        int[][] codes = encoded.codes();
        int[][] homes = Census.homes(fit.chain(), encoded);
        List<String[]> cells =
                texts.stream().map(name -> Table.text(given, name)).toList();
        Matrix filling = imputed ? filling(encoded) : null;
        RandomGenerator random = Seeds.stream(fit.seed(), "transmit", block.first());
        Marks marks = fit.marks();
        CsvWriter csv = new CsvWriter();
        for (int r = 0; r < block.rows(); r++) {
            for (String[] column : cells) {
                csv.text(column[r]);
            }
            for (int[] branch : codes) {
                index(csv, branch[r]);
            }
            for (int b = 0; b < codes.length; b++) {
                csv.numbers(positions.get(b).apply(codes[b][r]));
            }
            csv.number(encoded.distances()[r]);
            if (marks.hasClusters()) {
                index(csv, homes[0][r] < 0 ? -1 : marks.clusters()[homes[0][r]]);
            }
            if (marks.hasLabels()) {
                csv.text(marks.predict(homes, r));
            }
            if (received) {
                transmit(csv, codes, r, random);
            }
            if (filling != null) {
                fill(csv, given, r, filling);
            }
            csv.endRow();
        }
        return csv.bytes();
    }

    private void transmit(CsvWriter csv, int[][] codes, int row, RandomGenerator random) {
        int[] sent = new int[codes.length];
        boolean whole = true;
        for (int b = 0; b < sent.length; b++) {
            sent[b] = codes[b][row];
            whole &= sent[b] >= 0;
        }
        int[] arrived = whole ? fit.chain().transmit(sent, random) : null;
        for (int b = 0; b < sent.length; b++) {
            index(csv, arrived == null ? -1 : arrived[b]);
        }
    }

    private Matrix filling(Encoded encoded) {
        Preparation.Vectors decoded = fit.decode(encoded.nearest());
        return Preparation.rearranged(decoded.values(), decoded.columns(), raw.columns(), Double.NaN);
    }

    private static void fill(CsvWriter csv, Block raw, int row, Matrix filling) {
        for (int c = 0; c < raw.width(); c++) {
            double value = raw.get(row, c);
            csv.number(Double.isNaN(value) ? filling.get(row, c) : value);
        }
    }

    private static void index(CsvWriter csv, int index) {
        if (index < 0) {
            csv.empty();
        } else {
            csv.integer(index);
        }
    }
}
