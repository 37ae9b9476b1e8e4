package fmc.gpu.opencl;

import fmc.api.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import org.lwjgl.opencl.CL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Library;
import org.lwjgl.system.Platform;

/** Loads the binding's own native code, and then the system's OpenCL. */
final class NativeLibraries {
    private static boolean loaded;

    private NativeLibraries() {}

    /** False if OpenCL is not installed. */
    static synchronized boolean load() {
        if (!loaded) {
            loadBinding();
            SignalHandlers.save();
            Configuration.OPENCL_EXPLICIT_INIT.set(true);
            // The binding asks for libOpenCL.so, which only the packages for developers have.
            if (Platform.get() == Platform.LINUX && Configuration.OPENCL_LIBRARY_NAME.get() == null) {
                Configuration.OPENCL_LIBRARY_NAME.set("libOpenCL.so.1");
            }
            try {
                CL.create();
                loaded = true;
            } catch (UnsatisfiedLinkError e) {
                return false;
            }
        }
        return true;
    }

    /** By default the binding unpacks its code under a name that another user could have taken, so it gets a private folder. */
    private static void loadBinding() {
        try {
            File folder = Files.createTempDirectory("fmc-opencl").toFile();
            try {
                Configuration.SHARED_LIBRARY_EXTRACT_PATH.set(folder.getPath());
                Library.initialize();
            } finally {
                for (File file : Objects.requireNonNull(folder.listFiles())) {
                    file.delete();
                }
                folder.delete();
            }
        } catch (IOException | LinkageError e) {
            throw new InputException("cannot load the code that calls OpenCL (" + e.getMessage()
                    + "); it needs a 64-bit x86 or Arm processor, and a temporary folder from which programs may run,"
                    + " which JAVA_OPTS=-Djava.io.tmpdir=FOLDER names");
        }
    }
}
