package fmc.config.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Kind;
import fmc.kernels.Gaussian;
import fmc.plugins.BundleOrigin;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Version;

/** Which bundle's stage a type means. */
class StagesTest {
    private static final StageEntry BUILT_IN = entry("fmc.kernels", "1.0.0", BundleOrigin.BUILT_IN);
    private static final StageEntry OLD = entry("mine", "1.0.0", BundleOrigin.PLUG_IN);
    private static final StageEntry NEW = entry("mine", "1.2.0", BundleOrigin.PLUG_IN);

    private static StageEntry entry(String bundle, String version, BundleOrigin origin) {
        return new StageEntry(
                Kind.KERNEL, "gaussian", List.of(), bundle, new Version(version), origin, bundle, () -> Gaussian.class);
    }

    private static StageEntry find(String bundle, String version, StageEntry... installed) {
        return new Stages(List.of(installed), () -> {}).find(Kind.KERNEL, "gaussian", bundle, version);
    }

    @Test
    void aStandInWinsOverABuiltInStageAndThatOverAPlugIn() {
        StageEntry standIn = entry("other", "0.1.0", BundleOrigin.STAND_IN);
        assertThat(find(null, null, NEW, BUILT_IN)).isSameAs(BUILT_IN);
        assertThat(find(null, null, NEW, BUILT_IN, standIn)).isSameAs(standIn);
    }

    @Test
    void aBundlesHighestVersionWinsUnlessOneIsNamed() {
        assertThat(find("mine", null, BUILT_IN, OLD, NEW)).isSameAs(NEW);
        assertThat(find("mine", "1.0.0", BUILT_IN, OLD, NEW)).isSameAs(OLD);
        assertThat(find("mine", "[1,1.1)", BUILT_IN, OLD, NEW)).isSameAs(OLD);
    }

    @Test
    void twoPlugInsWithOneTypeNeedAChoice() {
        assertThatThrownBy(() -> find(null, null, OLD, entry("yours", "1.0.0", BundleOrigin.PLUG_IN)))
                .hasMessageContainingAll("several bundles", "mine or yours");
    }
}
