package fmc.model;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.run.Model;
import fmc.api.train.Encoded;
import fmc.formats.sheet.ColumnNames;
import fmc.formats.writing.CsvBuilder;
import fmc.ingest.table.Table;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** The columns and the lines of {@code fmc encode}. */
final class CodeLines {
    private final BoundModel fit;
    private final Dataset raw;
    private final List<String> texts;
    private final boolean imputed;
    private final boolean received;
    private final List<IntFunction<double[]>> positions;

    CodeLines(BoundModel fit, Dataset raw, List<String> texts, Set<Model.Extra> extras) {
        this.fit = fit;
        this.raw = raw;
        this.texts = texts;
        imputed = extras.contains(Model.Extra.IMPUTED);
        received = extras.contains(Model.Extra.RECEIVED);
        positions = fit.branches().stream()
                .map(branch -> positions(branch.lattice(), raw.rows()))
                .toList();
    }

    /** Each code's position, worked out once if codes repeat. The code −1 has none. */
    private static IntFunction<double[]> positions(Lattice lattice, long rows) {
        double[] none = new double[CodePositions.names(lattice).size()];
        Arrays.fill(none, Double.NaN);
        double[][] known = new double[lattice.size() < rows ? lattice.size() : 0][];
        Arrays.setAll(known, code -> CodePositions.of(lattice, code));
        return code -> code < 0 ? none : code < known.length ? known[code] : CodePositions.of(lattice, code);
    }

    /** Where a user's column has the name of one of ours, theirs gives way. */
    byte[] header() {
        List<String> own = new ArrayList<>();
        fit.branches().forEach(branch -> own.add(branch.qualify("code")));
        fit.branches()
                .forEach(
                        branch -> CodePositions.names(branch.lattice()).forEach(axis -> own.add(branch.qualify(axis))));
        own.add("distance");
        if (fit.codeLabels().hasClusters()) {
            own.add("cluster");
        }
        if (fit.codeLabels().hasLabels()) {
            own.add("predicted");
        }
        if (received) {
            fit.branches().forEach(branch -> own.add(branch.qualify("received")));
        }
        int count = own.size();
        own.addAll(texts);
        own.addAll(imputed ? raw.columns() : List.of());
        List<String> header = new ArrayList<>(ColumnNames.distinct(own));
        Collections.rotate(header.subList(0, count + texts.size()), texts.size());
        return new CsvBuilder().header(header).bytes();
    }

    /** One transformed block with its codes. Any thread may ask for any of its lines. */
    final class Page {
        private final Block given;
        private final Encoded encoded;
        private final int[][] homes;
        private final int[][] arrived;

        Page(Block block, Encoded encoded) {
            this.encoded = encoded;
            given = imputed ? raw.store().get(block.index()) : block;
            homes = Assignments.homes(fit.chain(), encoded);
            arrived = received
                    ? transmitted(encoded.codes(), Seeds.stream(fit.seed(), "transmit", block.first()))
                    : new int[0][];
        }

        int rows() {
            return given.rows();
        }

        byte[] lines(int from, int to) {
            int[][] codes = encoded.codes();
            List<String[]> cells =
                    texts.stream().map(name -> Table.text(given, name)).toList();
            Matrix filling = imputed ? filling(from, to) : null;
            CodeLabels codeLabels = fit.codeLabels();
            CsvBuilder csv = new CsvBuilder();
            for (int r = from; r < to; r++) {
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
                if (codeLabels.hasClusters()) {
                    index(csv, homes[0][r] < 0 ? -1 : codeLabels.clusters()[homes[0][r]]);
                }
                if (codeLabels.hasLabels()) {
                    csv.text(codeLabels.predict(homes, r));
                }
                for (int[] branch : arrived) {
                    index(csv, branch[r]);
                }
                for (int c = 0; filling != null && c < given.width(); c++) {
                    double value = given.get(r, c);
                    csv.number(Double.isNaN(value) ? filling.get(r - from, c) : value);
                }
                csv.endRow();
            }
            return csv.bytes();
        }

        private Matrix filling(int from, int to) {
            FittedTransforms.Vectors decoded = fit.decode(BoundModel.between(encoded.nearest(), from, to));
            return FittedTransforms.rearranged(decoded.values(), decoded.columns(), raw.columns(), Double.NaN);
        }
    }

    /** By branch and then by row. A row that lacks a code in any branch is not sent. */
    private int[][] transmitted(int[][] codes, RandomGenerator random) {
        int[][] arrived = new int[codes.length][codes[0].length];
        for (int r = 0; r < codes[0].length; r++) {
            int[] sent = new int[codes.length];
            boolean whole = true;
            for (int b = 0; b < sent.length; b++) {
                sent[b] = codes[b][r];
                whole &= sent[b] >= 0;
            }
            int[] tuple = whole ? fit.chain().transmit(sent, random) : null;
            for (int b = 0; b < sent.length; b++) {
                arrived[b][r] = tuple == null ? -1 : tuple[b];
            }
        }
        return arrived;
    }

    private static void index(CsvBuilder csv, int index) {
        if (index < 0) {
            csv.empty();
        } else {
            csv.integer(index);
        }
    }
}
