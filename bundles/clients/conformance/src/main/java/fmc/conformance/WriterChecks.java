package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.api.output.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A writer is tried on a table of two batches, with the most types of column that it accepts. */
final class WriterChecks {
    private static final OutputColumn CODE = OutputColumn.integer("code", 299);
    private static final OutputColumn DISTANCE = OutputColumn.real("distance");
    private static final OutputColumn LABEL = OutputColumn.text("predicted");

    private WriterChecks() {}

    static void of(Checks checks, TableWriter writer) {
        List<OutputColumn> columns = Expect.accepted(
                        List.of(
                                List.of(CODE, DISTANCE, LABEL),
                                List.of(CODE, DISTANCE),
                                List.of(CODE),
                                List.of(DISTANCE)),
                        trial -> write(writer, table(trial, 7)))
                .get(0);
        checks.that(
                "it writes something, and leaves the stream open",
                () -> Expect.that(!write(writer, table(columns, 7)).isEmpty(), "it wrote nothing"));
        checks.repeatable("files", () -> write(writer, table(columns, 7)));
        checks.that("the last batch is written", () -> differ(writer, columns, 7, 8));
        checks.that("a missing value is not written as zero", () -> differ(writer, columns, 0, Double.NaN));
        checks.that("it takes a table with no rows", () -> write(writer, new TrialTable(columns, List.of())));
        TrialTable table = table(columns, Double.NaN);
        double[][] cells =
                table.batches().stream().map(batch -> batch.numbers().values()).toArray(double[][]::new);
        checks.that("the rows are untouched", () -> Expect.untouched(() -> write(writer, table), cells));
        checks.that("it passes on a failure to write", () -> Expect.that(failsOnFullDisk(writer, table), "it hid one"));
    }

    private static void differ(TableWriter writer, List<OutputColumn> columns, double one, double other) {
        Expect.that(
                !write(writer, table(columns, one)).equals(write(writer, table(columns, other))),
                "last rows of " + one + " and of " + other + " gave the same file");
    }

    private static String write(TableWriter writer, OutputTable table) {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("it closed the stream");
            }
        };
        try {
            writer.write(table, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(StandardCharsets.ISO_8859_1);
    }

    private static boolean failsOnFullDisk(TableWriter writer, OutputTable table) {
        try {
            writer.write(table, new OutputStream() {
                @Override
                public void write(int value) throws IOException {
                    throw new IOException("the disk is full");
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    write(0);
                }
            });
            return false;
        } catch (IOException | UncheckedIOException e) {
            return true;
        }
    }

    /** Every number in a row is the same, and the last row's is given. */
    private static TrialTable table(List<OutputColumn> columns, double last) {
        return new TrialTable(columns, List.of(batch(columns, 0, 299, 1), batch(columns, 2, last)));
    }

    private static RowBatch batch(List<OutputColumn> columns, double... rows) {
        Matrix numbers = new Matrix(rows.length, columns.size());
        Arrays.setAll(numbers.values(), i -> rows[i / columns.size()]);
        List<String> texts = Arrays.stream(rows)
                .mapToObj(value -> Double.isNaN(value) ? "" : "café " + value)
                .toList();
        return new RowBatch(numbers, columns.contains(LABEL) ? Map.of(columns.indexOf(LABEL), texts) : Map.of());
    }

    private record TrialTable(List<OutputColumn> columns, List<RowBatch> batches) implements OutputTable {
        @Override
        public long rows() {
            return batches.stream().mapToLong(RowBatch::rows).sum();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            for (RowBatch batch : batches) {
                results.accept(function.apply(batch));
            }
        }
    }
}
