package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.StageProvider;
import java.nio.charset.StandardCharsets;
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
    void aPlainProgramNeedsOnlyOneJar() throws Exception {
        Path program = Files.writeString(folder.resolve("Program.java"), """
                public class Program {
                    public static void main(String[] arguments) {
                        try (var product = fmc.launch.Fmc.start()) {
                            product.service(fmc.api.train.Trainer.class);
                            System.exit(product.run("train", arguments[0], "--codes", "3", "--out", "run"));
                        }
                    }
                }
                """);
        ProcessBuilder java = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        Checkout.HOME.resolve("lib/fmc.jar").toString(),
                        program.toString(),
                        Checkout.EXAMPLES.resolve("iris.csv").toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        java.environment().put("FMC_PLUGINS", Checkout.scratch().toString());
        Process process = java.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(folder.resolve("run/model.fmc")).exists();
    }
}
