package fmc.plugins;

import fmc.api.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The service for plug-ins' authors. Its bundle is heavy, so the launcher starts it only on request. */
@ProviderType
public interface Toolkit {
    /** The launcher's name for the bundles that provide it. */
    String BUNDLE_SET = "toolkit";

    /** Writes a working stage, an experiment that uses it and a POM, and returns the files. It replaces none. */
    List<Path> scaffold(Kind kind, String type, Path folder) throws IOException;

    /** Compiles a plug-in's folder, and returns the bytes of its bundle. */
    byte[] build(Path folder) throws IOException;

    /** Runs the conformance kit on a stage, giving out a line per check, and tells whether it passed. */
    boolean check(Object stage, Consumer<String> lines);
}
