package fmc.python;

import fmc.api.data.Block;
import fmc.api.run.Experiment;
import fmc.api.run.Fit;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.api.source.Sheet;
import fmc.api.train.Progress;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.SheetColumns;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;

/**
 * Trains small models on made-up rows until the first request comes. Python is still importing scikit-learn then, so
 * this loads and compiles the code of a fit in time that would be lost.
 */
record IdleWarmUp(Wire wire) implements Listener {
    private static final int MOST_FITS = 20;
    private static final int ROWS = 200;
    private static final int COLUMNS = 4;
    private static final List<String> LATTICES =
            List.of("{\"type\": \"grid\", \"shape\": [10, 10]}", "{\"type\": \"set\", \"size\": 8}");

    void run(Workbench workbench) {
        Sheet rows = new ArraySheet("data", ROWS, SheetColumns.numbers(COLUMNS)) {
            @Override
            protected Block block(long first, int count) {
                return Block.of(
                        first,
                        count,
                        COLUMNS,
                        new SplittableRandom(1).doubles(ROWS * COLUMNS).toArray());
            }
        };
        try (Session session = workbench.open()) {
            for (int round = 0; round < MOST_FITS && !wire.hasMessage(); round++) {
                String json = "{\"pipeline\": {\"lattice\": " + LATTICES.get(round % LATTICES.size()) + "}}";
                Fit fit = session.fit(Experiment.of(json), rows, Map.of(), this);
                fit.encode(block -> {});
                Model model = fit.model();
                model.save(new Output.ToStream(OutputStream.nullOutputStream()));
                model.apply(rows, false).encode(block -> {});
            }
        } catch (CancellationException e) {
            // The request is waiting.
        }
    }

    @Override
    public void progressed(Progress progress) {
        if (wire.hasMessage()) {
            throw new CancellationException();
        }
    }
}
