package fmc.builder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.osgi.framework.Constants;

/** What a plug-in compiles against: a Maven repository with the API and the kit, and the annotations' jars. */
record Sdk(Path folder) {
    Path repository() {
        return folder.resolve("repository");
    }

    List<Path> classPath() throws IOException {
        return Folders.files(folder.resolve("lib"), ".jar");
    }

    /** The version of the API's artifact. */
    String version() throws IOException {
        try (JarFile api = new JarFile(folder.resolve("lib/fmc.api.jar").toFile())) {
            return api.getManifest().getMainAttributes().getValue(Constants.BUNDLE_VERSION);
        }
    }
}
