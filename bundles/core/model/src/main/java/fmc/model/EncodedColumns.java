package fmc.model;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.output.OutputColumn;
import fmc.api.output.RowBatch;
import fmc.api.run.Model;
import fmc.api.train.CheapestCodes;
import fmc.api.train.Encoded;
import fmc.ingest.table.Table;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.Batches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The columns of {@code fmc encode}, and their cells for a block of rows. */
final class EncodedColumns {
    private final EncodedRows request;
    private final BoundModel model;
    private final boolean imputed;
    private final boolean received;
    private final TopColumns top;
    private final List<IntFunction<double[]>> positions;
    private final List<OutputColumn> columns;

    EncodedColumns(EncodedRows request) {
        this.request = request;
        model = request.model();
        imputed = request.extras().contains(Model.Extra.IMPUTED);
        received = request.extras().contains(Model.Extra.RECEIVED);
        top = new TopColumns(model, request.rows(), request.top(), !request.codesAlone());
        positions = model.branches().stream()
                .map(branch -> positions(branch.lattice(), request.raw().rows()))
                .toList();
        columns = request.codesAlone() ? codeColumns() : allColumns();
    }

    List<OutputColumn> columns() {
        return columns;
    }

    /** Each code's position, worked out once if codes repeat. The code −1 has none. */
    private static IntFunction<double[]> positions(Lattice lattice, long rows) {
        double[] none = new double[CodePositions.names(lattice).size()];
        Arrays.fill(none, Double.NaN);
        double[][] known = new double[lattice.size() < rows ? lattice.size() : 0][];
        Arrays.setAll(known, code -> CodePositions.of(lattice, code));
        return code -> code < 0 ? none : code < known.length ? known[code] : CodePositions.of(lattice, code);
    }

    private List<OutputColumn> codeColumns() {
        return request.top() > 0 ? top.columns() : received ? model.receivedColumns() : model.codeColumns();
    }

    /** Where a user's column has the name of one of ours, theirs is renamed. */
    private List<OutputColumn> allColumns() {
        List<OutputColumn> all = new ArrayList<>(model.codeColumns());
        model.branches().forEach(branch -> all.addAll(CodePositions.columns(branch.lattice(), branch::qualify)));
        all.add(OutputColumn.real("distance"));
        if (model.codeLabels().hasClusters()) {
            all.addAll(new GroupColumns(model).columns());
        }
        if (model.codeLabels().hasLabels()) {
            all.add(OutputColumn.text("predicted"));
        }
        if (received) {
            all.addAll(model.receivedColumns());
        }
        all.addAll(top.columns());
        int ours = all.size();
        request.texts().forEach(name -> all.add(OutputColumn.text(name)));
        if (imputed) {
            request.raw().columns().forEach(name -> all.add(OutputColumn.real(name)));
        }
        List<OutputColumn> named = new ArrayList<>(Batches.distinct(all));
        int texts = request.texts().size();
        Collections.rotate(named.subList(0, ours + texts), texts);
        return List.copyOf(named);
    }

    /** Encodes a transformed block. Any thread may then ask for any of its rows. */
    Batches.Slicer encode(Block block) {
        if (request.codesAlone() && request.top() > 0) {
            return (from, to) -> {
                BatchBuilder batch = new BatchBuilder(to - from, columns.size());
                List<CheapestCodes> cheapest = top.find(block, from, to);
                IntStream.range(0, to - from).forEach(r -> top.add(cheapest, r, batch));
                return batch.build();
            };
        }
        Encoded encoded = model.chain().encode(request.rows(), block, model.seed());
        int[][] arrived = received
                ? transmitted(encoded.codes(), Seeds.stream(model.seed(), "transmit", block.first()))
                : new int[0][];
        if (request.codesAlone()) {
            return (from, to) -> codesAlone(received ? arrived : encoded.codes(), from, to);
        }
        Block given = imputed ? request.raw().store().get(block.index()) : block;
        return (from, to) -> allCells(block, given, encoded, arrived, from, to);
    }

    private RowBatch codesAlone(int[][] codes, int from, int to) {
        BatchBuilder batch = new BatchBuilder(to - from, columns.size());
        for (int r = from; r < to; r++) {
            for (int[] branch : codes) {
                batch.integer(branch[r]);
            }
        }
        return batch.build();
    }

    /** {@code given} is the block with its texts, and in the data's units if gaps are to be filled. */
    private RowBatch allCells(Block block, Block given, Encoded encoded, int[][] arrived, int from, int to) {
        int[][] codes = encoded.codes();
        int[][] vectors = Assignments.vectorsOf(model.chain(), encoded);
        List<String[]> texts =
                request.texts().stream().map(name -> Table.text(given, name)).toList();
        List<CheapestCodes> cheapest = top.find(block, from, to);
        Matrix filling = imputed ? nearestValues(encoded, from, to) : null;
        CodeLabels codeLabels = model.codeLabels();
        GroupColumns groups = new GroupColumns(model);
        BatchBuilder batch = new BatchBuilder(to - from, columns.size());
        for (int r = from; r < to; r++) {
            for (String[] column : texts) {
                batch.text(column[r]);
            }
            for (int[] branch : codes) {
                batch.integer(branch[r]);
            }
            for (int b = 0; b < codes.length; b++) {
                batch.numbers(positions.get(b).apply(codes[b][r]));
            }
            batch.number(encoded.distances()[r]);
            if (codeLabels.hasClusters()) {
                groups.add(batch, vectors[0][r] < 0 ? -1 : codeLabels.clusters()[vectors[0][r]]);
            }
            if (codeLabels.hasLabels()) {
                batch.text(codeLabels.predict(vectors, r));
            }
            for (int[] branch : arrived) {
                batch.integer(branch[r]);
            }
            top.add(cheapest, r - from, batch);
            for (int c = 0; filling != null && c < given.width(); c++) {
                double value = given.get(r, c);
                batch.number(Double.isNaN(value) ? filling.get(r - from, c) : value);
            }
        }
        return batch.build();
    }

    /** The nearest reference vectors of some rows, in the data's units and columns. */
    private Matrix nearestValues(Encoded encoded, int from, int to) {
        FittedTransforms.Vectors decoded = model.decode(BoundModel.between(encoded.nearest(), from, to));
        return FittedTransforms.rearranged(
                decoded.values(), decoded.columns(), request.raw().columns(), Double.NaN);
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
            int[] tuple = whole ? model.chain().transmit(sent, random) : null;
            for (int b = 0; b < sent.length; b++) {
                arrived[b][r] = tuple == null ? -1 : tuple[b];
            }
        }
        return arrived;
    }
}
