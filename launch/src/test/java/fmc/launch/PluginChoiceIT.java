package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which bundle a stage comes from, and what happens when that bundle is at fault. */
class PluginChoiceIT extends WithAuthor {
    @Test
    void theHighestVersionWinsUnlessPinnedAndASweepComparesThem() throws Exception {
        Author.Project project =
                author.marker("marker", "10.0").header("Bundle-Version: 1.10.0").install();
        project.edit("10.0", "9.0").header("Bundle-Version: 1.9.0").install();
        assertThat(marker(project)).isEqualTo(10);
        assertThat(marker(project, "--set", "metrics.0.version=[1.9,1.10)")).isEqualTo(9);

        Path sweep = folder.resolve("sweep");
        author.fmc(
                        "run",
                        project.experiment,
                        "--out",
                        sweep,
                        "--set",
                        "sweep={\"metrics.0.version\": [\"1.9.0\", \"1.10\"]}")
                .ok();
        List<Double> markers = new ArrayList<>();
        for (File run : sweep.toFile().listFiles(File::isDirectory)) {
            markers.add(Author.metrics(run.toPath()).get("marker").getAsDouble());
        }
        assertThat(markers).containsExactlyInAnyOrder(9.0, 10.0);

        author.fmc("plugin", "remove", "plugin.metric.marker", "--version", "1.10.0")
                .ok();
        assertThat(marker(project)).isEqualTo(9);
    }

    @Test
    void aPlugInStandsInOnlyWhenTheExperimentOrTheUserSaysSo() throws Exception {
        Author.Project project = author.create("kernel", "gaussian")
                .header("Bundle-SymbolicName: fmc.kernels")
                .header("Bundle-Version: 99");
        JsonObject builtIn = author.run(project.experiment);
        assertThat(author.run(project.install().experiment)).isEqualTo(builtIn);
        author.fmc("plugin", "remove", "gaussian").ok();

        project.header("Bundle-SymbolicName: rival").install();
        assertThat(author.fmc("stages").ok().err()).contains("gaussian.jar", "fmc.kernels", "--stand-in");
        assertThat(author.run(project.experiment)).isEqualTo(builtIn);
        JsonObject pinned = author.run(project.experiment, "--set", "pipeline.kernels.0.bundle=rival");
        assertThat(pinned).isNotEqualTo(builtIn);

        author.fmc("plugin", "install", project.jar, "--stand-in").ok();
        assertThat(author.run(project.experiment)).isEqualTo(pinned);
        assertThat(author.run(project.experiment, "--set", "pipeline.kernels.0.bundle=fmc.kernels"))
                .isEqualTo(builtIn);
    }

    @Test
    void aModelKeepsToTheBundleThatTrainedIt() throws Exception {
        Author.Project project = author.create("encoder", "nearest").build();
        author.run(project.experiment);
        Object[] encode = {"encode", folder.resolve("run0/model.fmc"), project.root.resolve("data.csv")};
        String codes = author.fmc(encode).ok().out();
        project.edit("costs[k] == least ? 1", "k == 0 ? 1e6 : costs[k] == least ? 1")
                .build();
        author.fmc("plugin", "install", project.jar, "--stand-in").ok();
        assertThat(author.fmc(encode).ok().out()).isEqualTo(codes);

        author.run(project.experiment);
        author.fmc("plugin", "remove", "nearest").ok();
        encode[1] = folder.resolve("run1/model.fmc");
        author.fmc(encode).refused("plugin.encoder.nearest");
    }

    @Test
    void twoPlugInsKeepTheirOwnVersionsOfALibraryAndMustBeToldApart() throws Exception {
        List<Author.Project> projects = new ArrayList<>();
        for (int version : new int[] {1, 2}) {
            Author.Project project =
                    author.marker("p" + version, "shared.Library.version()").header("Bundle-SymbolicName: p" + version);
            library(
                    Files.createDirectory(project.root.resolve("lib")).resolve("my library, v" + version + ".jar"),
                    version);
            projects.add(project.install());
        }
        assertThat(marker(projects.get(0), "--set", "metrics.0.bundle=p1")).isEqualTo(1);
        assertThat(marker(projects.get(0), "--set", "metrics.0.bundle=p2")).isEqualTo(2);
        author.fmc("validate", projects.get(0).experiment).refused("p1.jar", "p2.jar", "\"bundle\"");
    }

    @Test
    void eachBadJarIsReportedAndTheRestRuns() throws Exception {
        Author.Project good = author.marker("good", "1.0").install();
        library(author.plugins.resolve("plain.jar"), 1);
        byte[] whole = Files.readAllBytes(good.jar);
        Files.write(author.plugins.resolve("half.jar"), Arrays.copyOf(whole, whole.length / 2));
        author.create("kernel", "needy").header("Import-Package: org.absent, *").drop();
        author.create("kernel", "future")
                .header("Import-Package: fmc.api.chain;version=\"[99,100)\", *")
                .drop();
        author.create("kernel", "sulky")
                .edit("    @Component", """
                public static class Start implements org.osgi.framework.BundleActivator {
                    public void start(org.osgi.framework.BundleContext c) { throw new IllegalStateException("no licence"); }
                    public void stop(org.osgi.framework.BundleContext c) {}
                }
                @Component""")
                .header("Bundle-Activator: plugin.sulkykernel.SulkyKernel$Start")
                .drop();
        author.create("kernel", "stillborn")
                .edit("StageProvider {}", "StageProvider { public Provider() { throw new Error(); } }")
                .drop();
        author.create("kernel", "odd")
                .edit("double width)", "double width, @Param(\"?\") Thread thread)")
                .drop();

        Outcome stages = author.fmc("stages", "--json").ok();
        assertThat(JsonParser.parseString(stages.out()).toString())
                .contains("plugin.metric.marker")
                .doesNotContain("needy");
        assertThat(stages.err())
                .containsPattern("plain.jar.*not a bundle.*fmc plugin build")
                .containsPattern("half.jar.*not a whole jar")
                .containsPattern("needy.jar.*org.absent.*lib folder")
                .containsPattern("future.jar.*version 99.*fmc.api.chain")
                .containsPattern("sulky.jar.*activator.*no licence")
                .contains("stillborn.jar", "odd.jar")
                .doesNotContain("\tat ");
        author.fmc("schema").ok();
        assertThat(marker(good)).isEqualTo(1);

        library(folder.resolve("another.jar"), 1);
        author.fmc("plugin", "install", folder.resolve("another.jar")).refused("another.jar", "not a bundle");
        assertThat(author.plugins.resolve("another.jar")).doesNotExist();
        author.create("kernel", "half").install();
        assertThat(author.fmc("plugin", "list").ok().err()).doesNotContain("half.jar");
        author.fmc("plugin", "remove", "plain.jar").ok();
        assertThat(author.plugins.resolve("plain.jar")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kernel  | return 1 / (spread * spread); | return Double.NaN;
            kernel  | return 1 / (spread * spread); | return (new double[0])[0];
            kernel  | return 1 / (spread * spread); | return weight(spread);
            kernel  | return 1 / (spread * spread); | throw new NoClassDefFoundError();
            encoder | /= sum                        | = Double.NaN
            error   | return 2 * squared            | return Double.NaN * squared
            transform | Math.abs(x) | -Math.abs(x)
            metric  | farAndAll[0] / farAndAll[1]   | Double.NaN
            """)
    void aStageThatThrowsOrGivesNanFailsOnlyItsRunAndIsNamed(String kind, String good, String bad) throws Exception {
        Author.Project project = author.create(kind, "faulty").edit(good, bad).install();
        Path out = folder.resolve("out");
        Outcome outcome = author.fmc("run", project.experiment, Checkout.EXAMPLES.resolve("iris.json"), "--out", out)
                .exits(1);
        assertThat(outcome.err()).contains(kind + " \"faulty\"", "faulty.jar").doesNotContain("\tat ");
        assertThat(out.resolve("experiment/model.fmc")).doesNotExist();
        assertThat(out.resolve("iris/model.fmc")).exists();
    }

    @Test
    void aSweepGoesOnPastAFaultyStage() throws Exception {
        Author.Project project = author.marker("marker", "1 / beyond").install();
        Path out = folder.resolve("out");
        Outcome outcome =
                author.fmc("run", project.experiment, "--out", out, "--set", "sweep={\"metrics.0.beyond\": [0, 4]}");
        assertThat(outcome.exits(1).err()).contains("metric \"marker\"", "Infinity");
        assertThat(Author.metrics(out.resolve("run-2")).get("marker").getAsDouble())
                .isEqualTo(0.25);
        assertThat(TestFolder.column(out.resolve("sweep.csv"), "marker")).containsExactly("", "0.25");
    }

    @Test
    void aJarInTheCurrentFolderIsLoadedOnlyOnRequest() throws Exception {
        Author.Project project = author.create("kernel", "nearby").build();
        Script fmc = Script.in(folder).env("FMC_PLUGINS", "").env("HOME", folder.resolve("home"));
        fmc.run("validate", project.experiment).refused("nearby");
        fmc.run("validate", project.experiment, "--plugins", ".").ok();
    }

    @Test
    void anotherVersionThanTheRecordedOneEarnsANote() throws Exception {
        Author.Project project =
                author.marker("marker", "1.0").header("Bundle-Version: 1.0.0").install();
        author.run(project.experiment);
        Object[] evaluate = {"evaluate", folder.resolve("run0"), project.root.resolve("data.csv")};
        Object[] again = {"run", folder.resolve("run0/experiment.json"), "--out", folder.resolve("again"), "--force"};
        assertThat(author.fmc(evaluate).ok().err() + author.fmc(again).ok().err())
                .doesNotContain("version");
        project.header("Bundle-Version: 2.0.0").install();
        assertThat(author.fmc(evaluate).ok().err()).contains("version 1.0.0", "version 2.0.0");
        assertThat(author.fmc(again).ok().err()).contains("version 1.0.0", "version 2.0.0");
    }

    private double marker(Author.Project project, Object... options) throws IOException {
        return author.run(project.experiment, options).get("marker").getAsDouble();
    }

    private static void library(Path jar, int version) throws IOException {
        Path classes = Checkout.scratch();
        Path source = Files.writeString(
                Checkout.scratch().resolve("Library.java"),
                "package shared; public class Library { public static double version() { return " + version + "; } }");
        tool("javac", "--release", "17", "-d", classes.toString(), source.toString());
        tool("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
