package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.codes.Clusterer;
import fmc.api.codes.Codebook;
import fmc.api.codes.Exporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** For the stages that work on a finished codebook. */
final class CodebookChecks {
    private static final int CODES = TrialInputs.grid().size();

    private CodebookChecks() {}

    static void ofClusterer(Checks checks, Clusterer clusterer) {
        int codes = Expect.accepted(List.of(CODES, 100, 400), clusterer::check).get(0);
        checks.that("each vector has a cluster, numbered from 0", () -> {
            int[] clusters = clusterer
                    .cluster(vectors(codes), weights(codes), TrialInputs.SEED)
                    .clusters();
            Expect.close("the number of vectors", clusters.length, codes, 0);
            Expect.that(
                    IntStream.of(clusters).allMatch(c -> c >= 0 && c < codes), "they are " + Arrays.toString(clusters));
        });
        checks.repeatable(
                "clusters",
                () -> Arrays.toString(clusterer
                        .cluster(vectors(codes), weights(codes), TrialInputs.SEED)
                        .clusters()));
        Matrix vectors = vectors(codes);
        double[] weights = weights(codes);
        checks.that(
                "the vectors and weights are untouched",
                () -> Expect.untouched(
                        () -> clusterer.cluster(vectors, weights, TrialInputs.SEED), vectors.values(), weights));
    }

    static void ofExporter(Checks checks, Exporter exporter) {
        Lattice lattice = Expect.accepted(
                        TrialInputs.lattices(), trial -> export(exporter, trial, vectors(trial.size())))
                .get(0);
        Matrix vectors = vectors(lattice.size());
        checks.that(
                "it writes something, and leaves the stream open",
                () -> Expect.that(!export(exporter, lattice, vectors.copy()).isEmpty(), "it wrote nothing"));
        checks.repeatable("files", () -> export(exporter, lattice, vectors(lattice.size())));
        checks.that(
                "the vectors are untouched",
                () -> Expect.untouched(() -> export(exporter, lattice, vectors), vectors.values()));
    }

    private static String export(Exporter exporter, Lattice lattice, Matrix vectors) {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("it closed the stream");
            }
        };
        try {
            exporter.write(new Codebook(TrialInputs.COLUMNS, vectors, lattice, List.of()), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(StandardCharsets.ISO_8859_1);
    }

    private static Matrix vectors(int codes) {
        return TrialInputs.uniform(codes, TrialInputs.WIDTH, -3, 3);
    }

    /** Every fifth vector serves no rows. */
    private static double[] weights(int codes) {
        return IntStream.range(0, codes).mapToDouble(code -> code % 5).toArray();
    }
}
