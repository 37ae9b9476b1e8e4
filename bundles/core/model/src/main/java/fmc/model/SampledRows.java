package fmc.model;

import fmc.api.Seeds;
import fmc.api.data.Dataset;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.api.run.Model;
import fmc.api.train.Sampler;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.Batches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The table of {@code fmc sample}. Each draw goes from a row, through its code and a received code, back to a row, and
 * gives their indices, the error between the two rows, and the returned row's values.
 */
final class SampledRows implements OutputTable {
    private static final int MOST_ROWS = 1 << 14;
    private static final int MOST_VALUES = 1 << 17;

    private final Dataset raw;
    private final Model.Sampling sampling;
    private final long count;
    private final long seed;
    private final Sampler sampler;
    private final List<OutputColumn> columns;

    SampledRows(BoundModel model, Dataset raw, Model.Sampling sampling, long count) {
        this.raw = raw;
        this.sampling = sampling;
        this.count = Math.max(0, count);
        seed = Seeds.derive(model.seed(), "sample", 0);
        sampler = model.chain().sampler(model.transformAndCheck(raw));
        List<OutputColumn> all = new ArrayList<>(List.of(OutputColumn.integer("row")));
        all.addAll(model.codeColumns());
        all.addAll(model.receivedColumns());
        all.addAll(List.of(OutputColumn.integer("returned"), OutputColumn.real("error")));
        raw.columns().forEach(name -> all.add(OutputColumn.real(name)));
        columns = Batches.distinct(all);
    }

    @Override
    public List<OutputColumn> columns() {
        return columns;
    }

    @Override
    public long rows() {
        return count;
    }

    @Override
    public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
        Iterator<Sampler.Trip> trips = (sampling == Model.Sampling.ROUND_TRIPS
                        ? sampler.roundTrips(seed)
                        : sampler.gibbs(seed, sampling == Model.Sampling.GIBBS_IN_RANDOM_ORDER))
                .iterator();
        // The data's own values may be on disk, so each batch reads a block once at most.
        int step = Math.max(1, Math.min(MOST_ROWS, MOST_VALUES / raw.width()));
        for (long drawn = 0; drawn < count; drawn += step) {
            results.accept(function.apply(batch(Stream.generate(trips::next)
                    .limit(Math.min(step, count - drawn))
                    .toList())));
        }
    }

    private RowBatch batch(List<Sampler.Trip> trips) {
        Iterator<double[]> values = raw.pick(
                        trips.stream().mapToLong(Sampler.Trip::returned).toArray())
                .iterator();
        BatchBuilder batch = new BatchBuilder(trips.size(), columns.size());
        for (Sampler.Trip trip : trips) {
            batch.integer(trip.row());
            Arrays.stream(trip.codes()).forEach(batch::integer);
            Arrays.stream(trip.received()).forEach(batch::integer);
            batch.integer(trip.returned()).number(trip.error()).numbers(values.next());
        }
        return batch.build();
    }
}
