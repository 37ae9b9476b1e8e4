package fmc.experiment.model;

import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.run.Model;
import fmc.api.train.Sampler;
import fmc.experiment.files.Content;
import fmc.formats.CsvWriter;
import fmc.formats.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The CSV of {@code fmc sample}: x, k, j and x′ by their indices, the error, and then the values of x′. */
record SampledRows(Fit fit, Dataset raw, Model.Sampling sampling, long count) implements Content {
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
        CsvWriter csv = new CsvWriter().header(Names.distinct(header));
        for (long drawn = 0; drawn < count; drawn++) {
            Sampler.Trip trip = trips.next();
            csv.integer(trip.row());
            Arrays.stream(trip.codes()).forEach(csv::integer);
            Arrays.stream(trip.received()).forEach(csv::integer);
            csv.integer(trip.returned())
                    .number(trip.error())
                    .numbers(raw.row(trip.returned()))
                    .endRow();
            if (drawn % Block.ROWS == 0) {
                csv.drainTo(out);
            }
        }
        csv.drainTo(out);
    }
}
