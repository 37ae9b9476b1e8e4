package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Session;
import fmc.api.run.StageInfo;
import fmc.api.run.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every encoder with every error, kernel and optimiser: it works, or the check before training says why not. */
class CombinationsIT {
    private static final String MATRIX =
            "{\"type\": \"matrix\", \"rows\": [[0.9, 0.1, 0], [0.1, 0.8, 0.1], [0, 0.1, 0.9], [0.5, 0, 0.5]]}";

    @TempDir
    Path folder;

    @Test
    void eachWorksOrIsRefusedWithACure() throws IOException {
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open(1)) {
            tryAll(session, folder, "\"local\"", 1);
        }
    }

    /** Checks them all, and runs one in so many of those that are accepted. */
    static void tryAll(Session session, Path folder, String engine, int every) throws IOException {
        Random random = new Random(1);
        Path data = Files.write(
                folder.resolve("rows.csv"),
                Stream.generate(() -> random.nextDouble(0.1, 4) + "," + random.nextDouble(0.1, 4))
                        .limit(16)
                        .toList());
        Set<String> used = new TreeSet<>();
        int accepted = 0;
        for (List<String> types : combinations(session)) {
            String kernel = types.get(2).equals("matrix") ? MATRIX : "\"" + types.get(2) + "\"";
            Experiment experiment = Experiment.of(
                            "{\"report\": false, \"pipeline\": {\"lattice\": {\"type\": \"grid\", \"shape\": [2, 2]}}}")
                    .with(List.of(
                            "data.path=" + data,
                            "engine=" + engine,
                            "pipeline.encoder=" + types.get(0),
                            "pipeline.error=" + types.get(1),
                            "pipeline.kernels=[" + (types.get(2).isEmpty() ? "" : kernel) + "]",
                            "optimiser={\"type\": \"" + types.get(3) + "\", \"epochs\": 2}"));
            Job job;
            try {
                job = session.prepare(experiment);
                job.check(Listener.SILENT);
            } catch (InputException refusal) {
                assertThat(refusal.place()).as("%s", types).matches("optimiser|pipeline\\.(encoder|error)");
                assertThat(refusal.problem()).as("%s", types).containsPattern("(use|needs) .*\"");
                continue;
            }
            if (accepted++ % every == 0) {
                Path out = folder.resolve("out");
                Map<String, Double> metrics = job.run(out, Job.Reuse.REPLACE, Listener.SILENT)
                        .runs()
                        .get(0)
                        .metrics();
                Model model = session.load(out, List.of());
                assertThat(model.evaluate(List.of(data)).get("distortion"))
                        .as("%s", types)
                        .isCloseTo(metrics.get("distortion"), withinPercentage(1e-7));
            }
            used.addAll(types);
        }
        assertThat(used).contains("nearest", "soft", "cosine", "erasure", "batch");
    }

    private static List<List<String>> combinations(Session session) {
        Map<Kind, List<String>> types = session.stages().stream()
                .collect(Collectors.groupingBy(
                        StageInfo::kind, Collectors.mapping(StageInfo::type, Collectors.toCollection(ArrayList::new))));
        types.get(Kind.KERNEL).add("");
        List<List<String>> all = List.of(List.of());
        for (Kind kind : List.of(Kind.ENCODER, Kind.ERROR, Kind.KERNEL, Kind.OPTIMISER)) {
            all = all.stream()
                    .flatMap(before -> types.get(kind).stream()
                            .map(type -> Stream.concat(before.stream(), Stream.of(type))
                                    .toList()))
                    .toList();
        }
        return all;
    }
}
