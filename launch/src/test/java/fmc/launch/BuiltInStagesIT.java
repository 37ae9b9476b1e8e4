package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Built-in stages are bundles like any other: they conform, and they can be taken away. */
class BuiltInStagesIT {
    @TempDir
    Path folder;

    static Set<String> bundles() {
        return stages(Embedded.fmc("stages", "--json")).stream()
                .map(BuiltInStagesIT::bundle)
                // These engines need an add-on or a driver, and their own tests give them the kit.
                .filter(bundle -> !Set.of("fmc.spark", "fmc.gpu").contains(bundle))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void everyStagePassesTheKit(String bundle) throws IOException {
        List<Object> command = new ArrayList<>(List.of("plugin", "check", bundle));
        Path samples = Checkout.ROOT.resolve("launch/src/test/resources/conformance");
        for (String line : Files.readAllLines(samples.resolve("parameters.txt"))) {
            if (line.startsWith(bundle + " ")) {
                command.addAll(
                        List.of("--set", line.substring(bundle.length()).strip().replace("$HERE", samples.toString())));
            }
        }
        assertThat(Embedded.fmc(command.toArray()).ok().out()).contains("  ok ");
    }

    @Test
    void removingTheCounterexamplesRemovesOnlyTheirStages() throws Exception {
        Path home = folder.resolve("100% of fmc é");
        try (Stream<Path> files = Files.walk(Checkout.HOME)) {
            for (Path file : files.filter(
                            file -> !file.getFileName().toString().matches("fmc.counterexamples.*|classes-.*"))
                    .toList()) {
                Files.copy(file, home.resolve(Checkout.HOME.relativize(file)));
            }
        }
        Script without = Script.in(folder).env("FMC_HOME", home);
        List<JsonElement> expected = new ArrayList<>(stages(Embedded.fmc("stages", "--json")));
        assertThat(expected.removeIf(stage -> bundle(stage).equals("fmc.counterexamples")))
                .isTrue();
        assertThat(stages(without.run("stages", "--json"))).isEqualTo(expected);
        without.run("run", Checkout.EXAMPLES.resolve("iris.json"), "--out", "run")
                .ok();
    }

    private static List<JsonElement> stages(Outcome listing) {
        return JsonParser.parseString(listing.ok().out()).getAsJsonArray().asList();
    }

    private static String bundle(JsonElement stage) {
        return stage.getAsJsonObject().get("bundle").getAsString();
    }
}
