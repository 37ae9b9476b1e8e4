package fmc.python;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.codes.Codebook;
import fmc.api.run.CodedRows;
import fmc.api.run.Model;
import fmc.api.run.Outcome;
import fmc.api.run.Output;
import fmc.contracts.charts.Charts;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Hands results to Python. Each method sends the arrays, and returns the rest for the answer's header. */
record Results(Wire wire, Charts charts) {
    /** A model's file, and each branch's codebook, positions and U-matrix. */
    Map<String, ?> model(Model model) {
        file(model::save);
        List<Map<String, ?>> branches = new ArrayList<>();
        for (Matrix transformed : model.chain().state().codebooks()) {
            int b = branches.size();
            Codebook codebook = model.codebook(b);
            Lattice lattice = codebook.lattice();
            ArraySender.send(wire, "vectors" + b, codebook.vectors());
            ArraySender.send(wire, "positions" + b, Matrix.byRow(lattice.size(), lattice::position));
            ArraySender.send(wire, "heights" + b, charts.uMatrix(lattice, transformed));
            branches.add(Map.of(
                    "name", model.chain().pipeline().branches().get(b).name(),
                    "columns", codebook.columns(),
                    "labels", codebook.labels()));
        }
        return Map.of("branches", branches);
    }

    /** The rows' codes, with a column for each branch. */
    Map<String, ?> codes(CodedRows rows) {
        ArraySender codes = new ArraySender(wire, "codes", ArraySender.Type.INT32, rows.count(), rows.branches());
        CodedRows.Usage usage = rows.encode(block -> codes.add(block.codes()));
        codes.flush();
        return usage(usage);
    }

    Map<String, ?> usage(CodedRows.Usage usage) {
        for (int b = 0; b < usage.hits().size(); b++) {
            ArraySender.send(wire, "hits" + b, usage.hits().get(b));
        }
        return Map.of("squaredError", usage.squaredError());
    }

    /** The distances to the first branch's reference vectors. */
    Map<String, ?> distances(CodedRows rows, Model model, boolean narrow) {
        ArraySender distances = new ArraySender(
                wire,
                "distances",
                narrow ? ArraySender.Type.FLOAT32 : ArraySender.Type.FLOAT64,
                rows.count(),
                model.chain().state().codebooks().get(0).rows());
        rows.distances(0, block -> distances.add(block.values()));
        distances.flush();
        return Map.of();
    }

    Map<String, ?> decoded(Model model, int[][] codes) {
        ArraySender.send(wire, "rows", model.decode(codes));
        return Map.of();
    }

    /** The bytes of a model or a report, which never touch a disk. */
    Map<String, ?> file(Consumer<Output> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writer.accept(new Output.ToStream(bytes));
        ArraySender.send(wire, "file", bytes.toByteArray());
        return Map.of();
    }

    static Map<String, ?> outcome(Path folder, Outcome outcome) {
        return Map.of(
                "folder",
                folder.toString(),
                "runs",
                outcome.runs().stream()
                        .map(run -> Map.of(
                                "name", run.name(), "folder", run.folder().toString(), "metrics", run.metrics()))
                        .toList(),
                "claims",
                outcome.verdicts().stream()
                        .map(verdict -> Map.of(
                                "claim", verdict.claim(),
                                "run", verdict.run(),
                                "metric", verdict.metric(),
                                "expected", verdict.expected(),
                                "measured", verdict.measured(),
                                "holds", verdict.holds()))
                        .toList());
    }
}
