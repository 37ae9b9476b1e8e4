package fmc.api;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the API with its last release, by bnd's rules: a change that breaks a plug-in needs a new major version. */
class BaselineTest {
    private static final File RELEASED = new File("../../cnf/baseline/fmc.api.jar");
    private static final File BUILT = new File("target/classes");
    private static final String KERNEL = "fmc/api/chain/RadialKernel.class";

    @Test
    void everyBreakingChangeHasANewMajorVersion() throws Exception {
        try (Jar older = new Jar(RELEASED);
                Jar newer = new Jar(BUILT)) {
            assertThat(unversionedBreaks(older, newer))
                    .as(
                            "undo these, or raise the major version in package-info.java; see docs/plugins.md on the baseline")
                    .isEmpty();
        }
    }

    @Test
    void aRemovalBreaksUnlessVersionedAndAnAdditionDoesNot() throws Exception {
        try (Jar whole = new Jar(BUILT);
                Jar lacking = new Jar(BUILT)) {
            lacking.remove(KERNEL);
            assertThat(unversionedBreaks(whole, lacking)).anyMatch(change -> change.contains("RadialKernel"));
            assertThat(unversionedBreaks(lacking, whole)).isEmpty();

            lacking.getManifest().getMainAttributes().putValue("Export-Package", "fmc.api.chain;version=99");
            whole.getManifest().getMainAttributes().putValue("Export-Package", "fmc.api.chain;version=98");
            assertThat(unversionedBreaks(whole, lacking)).isEmpty();
        }
    }

    private static List<String> unversionedBreaks(Jar older, Jar newer) throws Exception {
        try (Processor reporter = new Processor()) {
            return new Baseline(reporter, new DiffPluginImpl())
                    .baseline(newer, older, null).stream()
                            .filter(info -> info.packageDiff.getDelta() == Delta.REMOVED
                                    || (info.packageDiff.getDelta() == Delta.MAJOR
                                            && info.newerVersion.getMajor() <= info.olderVersion.getMajor()))
                            .map(info -> info.packageName + ": "
                                    + breaks("", info.packageDiff).toList())
                            .toList();
        }
    }

    /** The innermost changes that make a difference a breaking one. */
    private static Stream<String> breaks(String outer, Diff diff) {
        String name = outer + " " + diff.getName();
        return switch (diff.getDelta()) {
            case MAJOR -> diff.getChildren().stream().flatMap(child -> breaks(name, child));
            case ADDED, REMOVED, CHANGED -> Stream.of(diff.getDelta() + name);
            default -> Stream.empty();
        };
    }
}
