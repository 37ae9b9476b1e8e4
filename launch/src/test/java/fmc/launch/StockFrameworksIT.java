package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundles need nothing from fmc's launcher. */
@Tag("archives")
class StockFrameworksIT {
    @ParameterizedTest
    @CsvSource({"org.apache.felix.main, org.apache.felix.framework", "org.eclipse.osgi, org.eclipse.osgi"})
    void everyBundleStartsAndTrainsTheSameMap(String artifact, String name, @TempDir Path folder) throws Exception {
        Unpacked unpacked = Unpacked.in(folder);
        Path work = unpacked.work();
        List<Path> jars = new ArrayList<>(List.of(unpacked.home().resolve("lib/fmc.api.jar")));
        jars.addAll(Unpacked.files(unpacked.home().resolve("bundles"), ".jar"));
        Files.write(work.resolve("jars"), jars.stream().map(Path::toString).toList());

        Path target = Checkout.ROOT.resolve("launch/target");
        String classPath =
                target.resolve("frameworks/" + artifact + ".jar") + File.pathSeparator + target.resolve("test-classes");
        Path iris = Checkout.EXAMPLES.resolve("iris.json");
        Outcome outcome = Script.in(work)
                .through(Checkout.JAVA, "-Dorg.apache.felix.http.enable=false", "-cp", classPath)
                .run(StockFramework.class.getName(), "run", iris, "--out", "stock")
                .ok();
        assertThat(outcome.out().lines()).contains(name);
        assertThat(work.resolve("stock/report.html")).isNotEmptyFile();
        Embedded.fmc("run", iris, "--out", work.resolve("own")).ok();
        assertThat(work.resolve("stock/codebook.csv")).hasSameTextualContentAs(work.resolve("own/codebook.csv"));
    }
}
