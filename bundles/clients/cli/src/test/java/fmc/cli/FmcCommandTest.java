package fmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Outcome;
import fmc.api.run.Wishes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands ask of the workbench, what they print, and their exit statuses. */
class FmcCommandTest {
    private final FakeWorkbench fmc = new FakeWorkbench();

    @TempDir
    Path folder;

    private Path experiment(String name) throws IOException {
        return Files.writeString(folder.resolve(name + ".json"), "{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trian                            | fmc train
            train                            | DATA
            train a.csv --map 10             | --map: must be rows and columns, as in 10x15
            train a.csv --map 2x2 --codes 4  | give one of the two
            train a.csv --codes 0            | at least 1
            train a.csv --force --resume     | give one of them
            run none.json                    | none.json
            serve --port 70000               | from 0 to 65535
            """)
    void misuseIsRefusedBeforeAnythingRuns(String line, String cure) {
        assertThat(fmc.run((Object[]) line.split(" "))).isEqualTo(2);
        assertThat(fmc.err()).contains(cure).doesNotContain("\tat ");
        assertThat(fmc.runs).isEmpty();
    }

    @Test
    void helpShowsExamplesAndOptions() {
        assertThat(fmc.run("help", "encode")).isZero();
        assertThat(fmc.out()).contains("Examples:", "--impute");
    }

    @Test
    void noArgumentsListEveryCommand() {
        assertThat(fmc.run()).isZero();
        assertThat(fmc.out()).contains("train", "encode", "plugin", "serve", "Exit status");
    }

    @Test
    void trainTurnsItsOptionsIntoSettingsAndPutsTheUsersLast() {
        String options =
                "--map 3x4 --scale shared --label 2 --id 007 --columns q[1-2],1990 --ignore q*,5-6 --clusters 5 --holdout 0.2 --set seed=9 --threads 3";
        assertThat(fmc.run(Stream.concat(
                                Stream.of("train", "a.csv", "b.csv", "--out", folder), Stream.of(options.split(" ")))
                        .toArray()))
                .isZero();
        assertThat(fmc.threads).isEqualTo(3);
        assertThat(fmc.wishes.data()).containsExactly(Path.of("a.csv"), Path.of("b.csv"));
        assertThat(fmc.wishes.map()).containsExactly(3, 4);
        assertThat(fmc.wishes.scale()).isEqualTo(Wishes.Scale.SHARED);
        assertThat(fmc.wishes.settings())
                .contains(
                        "data.label=2",
                        "data.id=\"007\"",
                        "data.columns=[\"q[1-2]\", 1990]",
                        "data.ignore=[\"q*\", \"5-6\"]",
                        "clusters.count=5",
                        "holdout=0.2")
                .endsWith("seed=9");
    }

    @Test
    void aRunPrintsOnlyItsKeyFigures() throws IOException {
        assertThat(fmc.run("run", experiment("map"), "--out", folder, "--set", "seed=2", "--force"))
                .isZero();
        assertThat(fmc.prepared.get(0).settings()).containsExactly("seed=2");
        assertThat(fmc.runs).containsExactly(List.of(folder, Job.Reuse.REPLACE));
        assertThat(fmc.out().lines())
                .containsExactly(
                        folder + ": 150 rows of 4 columns in 0.5 s",
                        "  snr  0.333333  dB",
                        "Every metric is in " + folder.resolve("result.json"));
    }

    @Test
    void severalExperimentsGetAFolderEachEvenIfTheyShareAName() throws IOException {
        assertThat(fmc.run("run", experiment("map"), experiment("map"), "--out", folder))
                .isZero();
        assertThat(fmc.runs)
                .extracting(run -> run.get(0))
                .containsExactly(folder.resolve("map"), folder.resolve("map-2"));
    }

    @Test
    void validateRunsNothing() throws IOException {
        assertThat(fmc.run("validate", experiment("map"))).isZero();
        assertThat(fmc.out()).contains("map.json is valid");
        assertThat(fmc.runs).isEmpty();
    }

    @Test
    void aClaimThatFailsGivesStatus3() throws IOException {
        fmc.outcome = run -> FakeWorkbench.outcome(
                run,
                List.of(
                        new Outcome.Verdict("loud", "", "snr", "at least 1", 0.25, false),
                        new Outcome.Verdict("quiet", "", "snr", "at most 1", 0.25, true)));
        assertThat(fmc.run("run", experiment("map"), "--out", folder)).isEqualTo(3);
        assertThat(fmc.out()).contains("FAILS   loud", "expected at least 1, measured 0.25", "1 of 2 claims hold");
    }

    @Test
    void aFaultInTheInputGivesStatus2AndCannotControlTheTerminal() throws IOException {
        fmc.outcome = run -> {
            throw new InputException("data.label", "there is no column \033[2J");
        };
        assertThat(fmc.run("run", experiment("map"), "--out", folder)).isEqualTo(2);
        assertThat(fmc.err().lines()).containsExactly("fmc: data.label: there is no column  [2J");
    }

    @Test
    void aFailureIsBlamedOnItsStageOrElseGetsAStackTrace() throws IOException {
        fmc.outcome = run -> {
            throw new IllegalStateException("broken");
        };
        fmc.blame = Optional.of("the kernel failed");
        assertThat(fmc.run("run", experiment("map"), "--out", folder)).isEqualTo(1);
        assertThat(fmc.err().lines()).containsExactly("fmc: the kernel failed");
        fmc.blame = Optional.empty();
        assertThat(fmc.run("run", experiment("map"), "--out", folder)).isEqualTo(1);
        assertThat(fmc.err()).contains("not in your input", "broken", "\tat ");
    }

    @ParameterizedTest
    @CsvSource({"No space left on device, 1", "Broken pipe, 0"})
    void lostOutputIsAFailureUnlessItsReaderHasGone(String cause, int status) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(cause);
            }
        };
        assertThat(fmc.runInto(failing, "--version")).isEqualTo(status);
        assertThat(fmc.err().contains(cause)).isEqualTo(status == 1);
    }
}
