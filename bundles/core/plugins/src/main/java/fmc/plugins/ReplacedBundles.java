package fmc.plugins;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** Keeps a replaced bundle installed, though stopped, for as long as a run that began before may load its classes. */
final class ReplacedBundles {
    private final TreeSet<Long> holds = new TreeSet<>();
    private final Map<Bundle, Long> retired = new HashMap<>();
    private long nextHold;

    long hold() {
        holds.add(nextHold);
        return nextHold++;
    }

    void release(long hold) {
        holds.remove(hold);
        uninstallUnused();
    }

    /** Withdraws the bundle's stages at once. */
    void retire(Bundle bundle) {
        stop(bundle);
        retired.put(bundle, nextHold);
        uninstallUnused();
    }

    static void stop(Bundle bundle) {
        try {
            bundle.stop(Bundle.STOP_TRANSIENT);
        } catch (BundleException e) {
            // It has stopped all the same.
            System.err.println("fmc: " + BundleOrigin.describe(bundle) + " failed as it stopped: " + e.getCause());
        }
    }

    private void uninstallUnused() {
        for (Bundle bundle : List.copyOf(retired.keySet())) {
            if (holds.lower(retired.get(bundle)) == null) {
                retired.remove(bundle);
                discard(bundle);
            }
        }
    }

    static void discard(Bundle bundle) {
        try {
            bundle.uninstall();
        } catch (BundleException e) {
            throw new IllegalStateException(e);
        }
    }
}
