package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The papers' claims, as a user checks them. */
class PaperIT {
    @Test
    void everyClaimHoldsAndEveryExperimentIsInTheDocs(@TempDir Path folder) throws Exception {
        List<Path> experiments;
        try (Stream<Path> files = Files.list(Checkout.EXAMPLES.resolve("paper"))) {
            experiments = files.sorted().toList();
        }
        String theory = Files.readString(Checkout.ROOT.resolve("docs/theory.md"));
        int claims = 0;
        for (Path experiment : experiments) {
            assertThat(theory)
                    .contains("`" + experiment.getFileName().toString().replace(".json", "`"));
            claims += Checkout.json(experiment).getAsJsonArray("expect").size();
        }
        String[] command = Stream.concat(Stream.of("run"), experiments.stream().map(Path::toString))
                .toArray(String[]::new);
        String out = Script.in(folder).run((Object[]) command).ok().out();
        assertThat(out).doesNotContain("FAILS");
        assertThat(out.lines().filter(line -> line.contains("expected") && line.contains("measured")))
                .hasSizeGreaterThanOrEqualTo(claims);
    }
}
