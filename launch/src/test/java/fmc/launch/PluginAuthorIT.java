package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** From "plugin new" to "plugin remove". */
class PluginAuthorIT extends WithAuthor {
    @ParameterizedTest
    @CsvSource({
        "kernel, 1 / (spread * spread), 1 / spread",
        "encoder, 'costs[k], power)', 'costs[k], power / 2)'",
        "error, return 2 * squared, return 3 * squared"
    })
    void aStageIsScaffoldedBuiltCheckedInstalledRunReplacedAndRemoved(String kind, String before, String after)
            throws Exception {
        Script fmc = Script.in(folder).env("FMC_PLUGINS", author.plugins);
        fmc.run("plugin", "new", kind, "mine", "--dir", "my stage").ok();
        fmc.run("plugin", "build", "my stage", "--out", "my stage.jar").ok();
        assertThat(fmc.run("plugin", "check", "my stage.jar").ok().out()).contains("agree between threads");
        fmc.run("plugin", "install", "my stage.jar").ok();
        fmc.run("run", "my stage/experiment.json", "--out", "first").ok();

        Author.Project project = author.new Project(folder.resolve("my stage"))
                .edit(before, after)
                .install();
        assertThat(author.run(project.experiment).get("distortion"))
                .isNotEqualTo(Author.metrics(folder.resolve("first")).get("distortion"));
        assertThat(author.fmc("plugin", "list").ok().out()).containsOnlyOnce("plugin." + kind + ".mine");

        fmc.run("plugin", "remove", "mine").ok();
        assertThat(author.plugins).isEmptyDirectory();
        author.fmc("validate", project.experiment).refused("mine");
        author.fmc("encode", folder.resolve("first/model.fmc"), project.root.resolve("data.csv"))
                .refused("plugin." + kind + ".mine", "1.0.0", "fmc plugin install");
    }

    @ParameterizedTest
    @EnumSource
    void everyKindsTemplateConformsAndRuns(Kind kind) throws Exception {
        Author.Project project =
                author.create(kind.name().toLowerCase(Locale.ROOT), "double").install();
        author.fmc("plugin", "check", project.jar).ok();
        assertThat(author.run(project.experiment).get("distortion").getAsDouble())
                .isPositive();
        if (kind == Kind.EXPORTER) {
            author.fmc("export", folder.resolve("run0/model.fmc"), "--out", folder.resolve("codes.double"))
                    .ok();
            assertThat(Files.readAllLines(folder.resolve("codes.double"))).hasSize(24);
        } else if (kind == Kind.WRITER) {
            Path data = project.root.resolve("data.csv");
            author.fmc("encode", folder.resolve("run0"), data, "--out", folder.resolve("codes.double"))
                    .ok();
            assertThat(Files.readAllLines(folder.resolve("codes.double")))
                    .hasSameSizeAs(Files.readAllLines(data))
                    .first()
                    .asString()
                    .contains("code\trow\tcolumn");
        }
    }

    @Test
    void parametersAreShownAndValidated() {
        Author.Project project = author.create("kernel", "radial").install();
        assertThat(author.fmc("stages", "--json").ok().out())
                .contains("plugin.kernel.radial", "The width, in lattice steps");
        assertThat(author.fmc("schema").ok().out()).contains("\"radial\"");
        author.fmc("run", project.experiment, "--set", "pipeline.kernels.0.width=-1")
                .refused("pipeline.kernels.0.width", "above 0");
    }

    @Test
    void aWrongStageFailsItsCheck() throws Exception {
        Author.Project project = author.create("encoder", "unscaled")
                .edit("/= sum", "/= 2 * sum")
                .build();
        assertThat(author.fmc("plugin", "check", project.jar)
                        .refused("unscaled")
                        .out())
                .contains("FAILED  rows sum to 1");
    }

    @Test
    void mistakesAreRefusedAndSpoilNothing() throws Exception {
        Author.Project project = author.create("kernel", "mine").build();
        byte[] good = Files.readAllBytes(project.jar);
        project.edit("return 1 /", "retrun 1 /");
        author.fmc("plugin", "build", project.root, "--out", project.jar).refused("MineKernel.java:", "retrun");
        assertThat(project.jar).hasBinaryContent(good);
        author.fmc("plugin", "new", "kernel", "mine", "--dir", project.root).refused("exists already");
        author.fmc("plugin", "new", "kernel", "../Up", "--dir", folder.resolve("other"))
                .refused("lower-case");
        author.fmc("plugin", "remove", "absent").refused("absent", "fmc plugin list");
        author.fmc("stages", "--plugins", folder.resolve("absent")).refused("absent");
    }

    /** Maven gets a repository of its own, fed from the one that built fmc. */
    @Test
    void thePomBuildsOutsideTheCheckout() throws Exception {
        Author.Project project = author.create("kernel", "mine");
        Path settings = Files.writeString(
                folder.resolve("settings.xml"),
                "<settings><mirrors><mirror><id>local</id><mirrorOf>central</mirrorOf><url>%s</url></mirror></mirrors></settings>"
                        .formatted(
                                Path.of(System.getProperty("localRepository")).toUri()));
        Script.in(project.root)
                .through(Path.of("mvn"))
                .run("-B", "-q", "-s", settings, "-Dmaven.repo.local=" + folder.resolve("repository"), "package")
                .ok();
        assertThat(author.run(project.experiment, "--plugins", project.root.resolve("target"))
                        .has("distortion"))
                .isTrue();
    }

    /** At 3, the pulls of 1, 2, 3, 4 and 100, clipped to 1, cancel. Their mean is 22. */
    @Test
    void theExampleIgnoresItsOutlier() throws Exception {
        Author.Project huber = author.new Project(Checkout.EXAMPLES.resolve("huber")).install();
        author.fmc("plugin", "check", huber.jar).ok();
        author.run(huber.experiment);
        assertThat(Double.parseDouble(
                        Files.readAllLines(folder.resolve("run0/codebook.csv")).get(1)))
                .isCloseTo(3, within(1e-9));
    }
}
