package fmc.api;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the API with its last release, by bnd's rules: a change that breaks a plug-in needs a new major version. */
class BaselineTest {
    private static final File RELEASED = new File("../../../cnf/baseline/fmc.api.jar");
    private static final File BUILT = new File("target/classes");
    private static final String KERNEL = "fmc/api/chain/RadialKernel.class";

    /** Removed within a major version: no doc or template showed them, and a new one would shut out every plug-in. */
    private static final Set<String> WITHDRAWN = Set.of(
            "fmc.api.data.Durable",
            "fmc.api.data.Locker",
            "fmc.api.data.LocalStore",
            "fmc.api.data.Block cached",
            "fmc.api.data.Block cachedFor",
            "fmc.api.data.Dataset fact");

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
                                    || (info.packageDiff.getDelta(withdrawn(info.packageDiff)::contains) == Delta.MAJOR
                                            && info.newerVersion.getMajor() <= info.olderVersion.getMajor()))
                            .map(info -> info.packageName + ": "
                                    + breaks("", info.packageDiff).toList())
                            .toList();
        }
    }

    /** The removals in a package that are listed as withdrawn: types, and methods with any parameters. */
    private static List<Diff> withdrawn(Diff ofPackage) {
        List<Diff> listed = new ArrayList<>();
        for (Diff type : ofPackage.getChildren()) {
            if (WITHDRAWN.contains(type.getName())) {
                listed.add(type);
            }
            type.getChildren().stream()
                    .filter(member -> WITHDRAWN.contains(
                            type.getName() + " " + member.getName().replaceFirst("\\(.*", "")))
                    .forEach(listed::add);
        }
        return listed;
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
