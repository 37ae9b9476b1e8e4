package fmc.model;

import fmc.api.Seeds;
import fmc.api.data.Dataset;
import fmc.api.run.Model;
import fmc.api.train.Sampler;
import fmc.formats.sheet.ColumnNames;
import fmc.formats.writing.CsvBuilder;
import fmc.model.files.FileContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The CSV of {@code fmc sample}: x, k, j and x′ by their indices, the error, and then the values of x′. */
record SampledRows(BoundModel fit, Dataset raw, Model.Sampling sampling, long count) implements FileContent {
    private static final int MOST_ROWS = 1 << 14;
    private static final int MOST_VALUES = 1 << 17;

    @Override
    public void writeTo(OutputStream out) throws IOException {
        Sampler sampler = fit.chain().sampler(fit.admit(raw));
        long seed = Seeds.derive(fit.seed(), "sample", 0);
        Iterator<Sampler.Trip> trips = (sampling == Model.Sampling.ROUND_TRIPS
                        ? sampler.roundTrips(seed)
                        : sampler.gibbs(seed, sampling == Model.Sampling.GIBBS_IN_RANDOM_ORDER))
                .iterator();
        List<String> header = new ArrayList<>(List.of("row"));
        fit.branches().forEach(branch -> header.add(branch.qualify("code")));
        fit.branches().forEach(branch -> header.add(branch.qualify("received")));
        header.addAll(List.of("returned", "error"));
        header.addAll(raw.columns());
        CsvBuilder csv = new CsvBuilder().header(ColumnNames.distinct(header));
        // The data's own values may be on disk, so each batch reads a block once at most.
        int batch = Math.max(1, Math.min(MOST_ROWS, MOST_VALUES / raw.width()));
        for (long drawn = 0; drawn < count; drawn += batch) {
            List<Sampler.Trip> some = Stream.generate(trips::next)
                    .limit(Math.min(batch, count - drawn))
                    .toList();
            Iterator<double[]> values = raw.pick(
                            some.stream().mapToLong(Sampler.Trip::returned).toArray())
                    .iterator();
            for (Sampler.Trip trip : some) {
                csv.integer(trip.row());
                Arrays.stream(trip.codes()).forEach(csv::integer);
                Arrays.stream(trip.received()).forEach(csv::integer);
                csv.integer(trip.returned())
                        .number(trip.error())
                        .numbers(values.next())
                        .endRow();
            }
            csv.drainTo(out);
        }
        csv.drainTo(out);
    }
}
