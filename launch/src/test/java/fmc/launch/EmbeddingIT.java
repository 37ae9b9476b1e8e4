package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.StageProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;

class EmbeddingIT {
    @TempDir
    Path folder;

    @Test
    void everyBundleIsActiveAndNoStageComesFromTheClassPath() throws Exception {
        BundleContext context = Embedded.shared().framework().context();
        assertThat(context.getBundles()).allMatch(bundle -> bundle.getState() == Bundle.ACTIVE);
        assertThat(context.getServiceReferences(StageProvider.class, null))
                .isNotEmpty()
                .allSatisfy(stage -> assertThat(
                                context.getService(stage).stage().getClassLoader())
                        .isSameAs(stage.getBundle().adapt(BundleWiring.class).getClassLoader()));
    }

    @Test
    void aPlainProgramNeedsOnlyOneJarAndGetsSimd() throws Exception {
        Path program = Files.writeString(folder.resolve("Program.java"), """
                public class Program {
                    public static void main(String[] arguments) {
                        try (var product = fmc.launch.Fmc.start()) {
                            product.service(fmc.api.train.Trainer.class);
                            System.exit(product.run("run", "large.json", "--out", "run"));
                        }
                    }
                }
                """);
        Files.writeString(folder.resolve("large.json"), """
                {"data": {"type": "uniform", "rows": 30000, "dimensions": 8},
                 "pipeline": {"lattice": {"type": "hex", "shape": [10, 10]}}, "report": false}""");
        Script.in(folder)
                .through(Checkout.JAVA, "-cp", Checkout.HOME.resolve("lib/fmc.jar"))
                .run(program)
                .ok();
        assertThat(Checkout.json(folder.resolve("run/result.json")).get("simd").getAsBoolean())
                .isTrue();
    }
}
