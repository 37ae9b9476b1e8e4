package fmc.data.fcs;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.output.AppendingWriter;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.formats.files.DataFile;
import fmc.formats.sheet.ColumnNames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

@Description(
        "FCS 3.1. From encode, each input again under its own name, with its events and keywords, and with channels for the code, the cluster and a point to plot.")
public record FcsWriter() implements AppendingWriter {
    /** The keyword that lists the channels that were added. */
    static final String ADDED = "FMC_CHANNELS";

    /** With a cluster's number, the keyword of its name. */
    private static final String CLUSTER = "FMC_CLUSTER_";

    /** Among integers, a channel of reals is stored times a gain that brings its range up to this. */
    private static final int INTEGER_RANGE = 1 << Short.SIZE;

    @Override
    public void write(OutputTable table, OutputStream out) throws IOException {
        for (OutputColumn column : table.columns()) {
            if (column.type() == OutputColumn.Type.TEXT) {
                throw new InputException("an FCS file cannot hold the text in the column \"" + column.name()
                        + "\"; write CSV or Parquet");
            }
        }
        double[] sizes = sizes(table);
        write(TableEvents.of(null, table.rows(), Arrays.stream(sizes).max().orElse(0)), table, sizes, List.of(), out);
    }

    @Override
    public void append(Original input, OutputTable added, List<String> clusterNames, OutputStream out)
            throws IOException {
        long greatest =
                added.columns().stream().mapToLong(OutputColumn::max).max().orElse(0);
        InputEvents events = input.source() instanceof Fcs fcs
                ? new CopiedEvents(fcs, greatest)
                : TableEvents.of(input.numbers().get().orElse(null), 0, (double) greatest);
        if (events.count() != added.rows()) {
            throw new InputException("an input has " + events.count() + " rows, but " + added.rows()
                    + " have codes; leave out data.totals, or write CSV or Parquet");
        }
        write(
                events,
                added,
                added.columns().stream().mapToDouble(OutputColumn::max).toArray(),
                clusterNames,
                out);
    }

    @Override
    public boolean wrote(Path file) {
        try {
            return !Keywords.read(new DataFile(file), 0).text(ADDED).isEmpty();
        } catch (InputException notFcs) {
            return false;
        }
    }

    /** The greatest size of each column's values. */
    private static double[] sizes(OutputTable table) throws IOException {
        double[] sizes = new double[table.columns().size()];
        table.inOrder(batch -> batch.numbers().values(), values -> {
            for (int i = 0; i < values.length; i++) {
                if (Math.abs(values[i]) > sizes[i % sizes.length]) {
                    sizes[i % sizes.length] = Math.abs(values[i]);
                }
            }
        });
        return sizes;
    }

    private static void write(
            InputEvents input, OutputTable added, double[] sizes, List<String> clusterNames, OutputStream out)
            throws IOException {
        EventType type = input.type();
        FcsText text = new FcsText();
        input.describe(text);
        int own = input.names().size();
        List<String> names = ColumnNames.distinct(Stream.concat(
                                input.names().stream(),
                                added.columns().stream()
                                        .map(column -> column.name().replace(',', ' ')))
                        .toList())
                .subList(own, own + sizes.length);
        double[] gains = new double[sizes.length];
        double[] gaps = new double[sizes.length];
        for (int c = 0; c < sizes.length; c++) {
            boolean real = added.columns().get(c).type() == OutputColumn.Type.REAL;
            long range = (long) sizes[c] + 1;
            gains[c] = real && type.isInteger() ? (double) Math.max(1, Long.highestOneBit(INTEGER_RANGE / range)) : 1;
            gaps[c] = real ? Double.NaN : -1;
            text.channel(own + c + 1, names.get(c), type.bytes(), (double) range * gains[c]);
            text.put("$P" + (own + c + 1) + "D", "Linear,0," + range);
            if (gains[c] != 1) {
                text.put("$P" + (own + c + 1) + "G", (long) gains[c]);
            }
        }
        type.describe(text, own + sizes.length, input.count());
        text.put(ADDED, String.join(",", names));
        text.remove(CLUSTER + "\\d+");
        for (int cluster = 0; cluster < clusterNames.size(); cluster++) {
            text.put(CLUSTER + cluster, clusterNames.get(cluster));
        }
        long bytes = input.count() * (input.width() + (long) sizes.length * type.bytes());
        text.write(out, bytes, () -> writeEvents(input, added, gains, gaps, out), input.analysis());
    }

    /** {@code gaps} has what stands for a missing value in each added channel. */
    private static void writeEvents(
            InputEvents input, OutputTable added, double[] gains, double[] gaps, OutputStream out) throws IOException {
        if (input.count() == 0) {
            return;
        }
        EventType type = input.type();
        int width = input.width();
        long[] done = {0};
        added.inOrder(RowBatch::numbers, rows -> {
            ByteBuffer own = input.events(done[0], rows.rows());
            byte[] bytes = new byte[own.capacity() + rows.values().length * type.bytes()];
            ByteBuffer events = ByteBuffer.wrap(bytes).order(type.order());
            for (int r = 0; r < rows.rows(); r++) {
                own.get(r * width, bytes, events.position(), width);
                events.position(events.position() + width);
                for (int c = 0; c < gains.length; c++) {
                    type.put(events, Double.isNaN(rows.get(r, c)) ? gaps[c] : rows.get(r, c) * gains[c]);
                }
            }
            out.write(bytes);
            done[0] += rows.rows();
        });
    }

    @Component
    @Stage(kind = Kind.WRITER, type = "fcs", extensions = "fcs")
    public static final class Provider implements StageProvider {}
}
