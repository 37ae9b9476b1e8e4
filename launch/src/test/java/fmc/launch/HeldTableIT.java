package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.run.CodedRows;
import fmc.api.run.Experiment;
import fmc.api.run.Fit;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Output;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.api.source.Sheet;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The API for tables in a caller's memory. The Python package's own tests cover it in depth, but need Python. */
class HeldTableIT {
    @AutoClose
    private final Session session =
            Embedded.shared().framework().service(Workbench.class).open();

    private record Rows(List<String> names, double... values) implements Sheet {
        @Override
        public boolean named() {
            return true;
        }

        @Override
        public boolean isText(int column) {
            return false;
        }

        @Override
        public Feed feed(int[] numbers, int[] texts, int weight) {
            Block all = Block.of(0, values.length / names.size(), names.size(), values);
            double[] weights =
                    weight < 0 ? null : all.select(new int[] {weight}).doubles();
            return (runner, runs) -> runs.accept(all.select(numbers).withWeights(weights));
        }
    }

    private Fit fit(Sheet rows, String... settings) {
        Experiment experiment = Experiment.of("""
                {"pipeline": {"lattice": {"type": "set", "size": 2}, "init": "sorted-kmeans++"}}""");
        return session.fit(experiment.with(List.of(settings)), rows, Map.of(), Listener.SILENT);
    }

    @Test
    void aFitGoesThroughBytesAndMatchesNewColumnsByName() {
        Fit fit = fit(new Rows(List.of("a", "b"), 0, 0, 0, 2, 30, 41, 30, 41), "data.columns=[0, 1]");
        CodedRows.Usage usage = fit.encode(block -> {});
        assertThat(usage.hits().get(0)).containsExactly(2, 2);
        assertThat(usage.squaredError()).isEqualTo(2);
        assertThat(fit.metrics()).containsEntry("meanSquaredError", 0.5);

        ByteArrayOutputStream file = new ByteArrayOutputStream();
        fit.model().save(new Output.ToStream(file));
        byte[] bytes = file.toByteArray();
        Model model = session.load(bytes, List.of());
        List<Matrix> distances = new ArrayList<>();
        model.apply(new Rows(List.of("b", "a"), 1, 0), false).distances(0, distances::add);
        assertThat(distances.get(0).values()).containsExactlyInAnyOrder(0, 50);
        assertThatThrownBy(() -> session.load(Arrays.copyOf(bytes, bytes.length / 2), List.of()))
                .isInstanceOf(InputException.class);
    }

    @Test
    void aSortedStartTakesAWeightAsARepeat() {
        for (int seed = 0; seed < 10; seed++) {
            String[] weighted = {"optimiser.epochs=0", "seed=" + seed, "data.weight=w"};
            Fit once = fit(new Rows(List.of("a", "w"), 9, 1, 5, 0, 1.5, 3, 4, 1), weighted);
            Fit repeated = fit(new Rows(List.of("a"), 1.5, 4, 1.5, 9, 1.5), Arrays.copyOf(weighted, 2));
            assertThat(once.model().codebook(0).vectors())
                    .isEqualTo(repeated.model().codebook(0).vectors());
        }
    }
}
