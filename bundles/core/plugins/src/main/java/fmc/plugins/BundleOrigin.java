package fmc.plugins;

import java.nio.file.Path;
import org.osgi.framework.Bundle;

/** Where a bundle came from, which decides whose stage a bare type means. Earlier origins win. */
public enum BundleOrigin {
    /** A plug-in that the user put in a {@value #STAND_INS} subfolder, to replace built-in stages. */
    STAND_IN,
    BUILT_IN,
    PLUG_IN;

    public static final String STAND_INS = "stand-ins";

    public static BundleOrigin of(Bundle bundle) {
        String location = bundle.getLocation();
        return location.startsWith(STAND_IN + ":") ? STAND_IN : location.startsWith(PLUG_IN + ":") ? PLUG_IN : BUILT_IN;
    }

    /** The name and version, which no two running plug-ins share. */
    public static String identity(Bundle bundle) {
        return bundle.getSymbolicName() + " " + bundle.getVersion();
    }

    /** A bundle as a message names it, with its jar if it is a plug-in. */
    public static String describe(Bundle bundle) {
        String name = identity(bundle);
        return of(bundle) == BUILT_IN
                ? name
                : name + " (" + bundle.getLocation().split(":", 3)[2] + ")";
    }

    /** The serial number keeps a jar's versions apart, since no two bundles may have one location. */
    String location(long serial, Path jar) {
        return this + ":" + serial + ":" + jar;
    }
}
