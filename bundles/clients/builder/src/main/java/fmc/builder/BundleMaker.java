package fmc.builder;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Constants;
import aQute.bnd.osgi.EmbeddedResource;
import aQute.bnd.osgi.FileResource;
import aQute.bnd.osgi.Jar;
import fmc.api.InputException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Turns a plug-in's folder into a bundle: {@code src/main/java}, {@code src/main/resources}, the jars in {@code lib},
 * and the headers in {@code bnd.bnd}.
 */
record BundleMaker(Sdk sdk, Path folder) {
    /** The bundle's bytes. */
    byte[] make() throws IOException {
        Path sourceFolder = folder.resolve("src/main/java");
        List<Path> sources = Folders.files(sourceFolder, ".java");
        if (sources.isEmpty()) {
            throw new InputException(sourceFolder.toString(), "holds no Java source; start from \"fmc plugin new\"");
        }
        List<Path> libraries = libraries();
        try (Builder bnd = new Builder()) {
            Jar jar = new Jar("plug-in");
            bnd.setJar(jar);
            Javac.compile(
                            sources,
                            Stream.concat(sdk.classPath().stream(), libraries.stream())
                                    .toList())
                    .forEach((path, bytes) -> jar.putResource(path, new EmbeddedResource(bytes.toByteArray(), 0)));
            Path resources = folder.resolve("src/main/resources");
            for (Path file : Folders.files(resources, "")) {
                jar.putResource(
                        resources.relativize(file).toString().replace(File.separatorChar, '/'), new FileResource(file));
            }
            List<String> bundleClassPath = new ArrayList<>(List.of("."));
            for (Path library : libraries) {
                // The number keeps names apart once they are made fit for a header.
                String path = "lib/" + bundleClassPath.size() + "-"
                        + library.getFileName().toString().replaceAll("[^\\w.-]", "_");
                jar.putResource(path, new FileResource(library));
                bundleClassPath.add(path);
            }
            for (Path entry : sdk.classPath()) {
                bnd.addClasspath(entry.toFile());
            }
            configure(bnd, bundleClassPath);
            return bytes(bnd);
        }
    }

    /** A copy of the API is left out: fmc would not recognise a stage that implemented the copy's interfaces. */
    private List<Path> libraries() throws IOException {
        List<Path> libraries = new ArrayList<>();
        for (Path library : Folders.files(folder.resolve("lib"), ".jar")) {
            try (JarFile jar = new JarFile(library.toFile())) {
                if (jar.getEntry("fmc/api/StageProvider.class") == null) {
                    libraries.add(library);
                }
            } catch (ZipException e) {
                throw new InputException(library.toString(), "is not a whole jar; replace it or remove it");
            }
        }
        return libraries;
    }

    private void configure(Builder bnd, List<String> bundleClassPath) throws IOException {
        Path base = folder.toRealPath();
        bnd.setBase(base.toFile());
        if (Files.exists(base.resolve("bnd.bnd"))) {
            bnd.setProperties(base.resolve("bnd.bnd").toFile());
        }
        Map.of(
                        Constants.BUNDLE_SYMBOLICNAME,
                                "plugin." + base.getFileName().toString().replaceAll("[^\\w-]", "_"),
                        Constants.BUNDLE_VERSION, "1.0.0",
                        Constants.BUNDLE_CLASSPATH, String.join(",", bundleClassPath),
                        // The source compiled, so whatever else is mentioned is in the JDK or is a library's option.
                        Constants.IMPORT_PACKAGE, "fmc.api.*, !org.jspecify.*, *;resolution:=optional",
                        Constants.NOIMPORTJAVA, "true",
                        Constants.NOEXTRAHEADERS, "true",
                        Constants.REPRODUCIBLE, "true",
                        // A multi-release library keeps classes outside their packages' folders.
                        Constants.FIXUPMESSAGES, "\"Classes found in the wrong directory\";is:=ignore")
                .forEach(bnd.getProperties()::putIfAbsent);
    }

    private byte[] bytes(Builder bnd) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Manifest manifest;
        try {
            Jar jar = bnd.getJar();
            manifest = bnd.calcManifest();
            jar.setManifest(manifest);
            jar.setReproducible("true");
            jar.write(bytes);
        } catch (Exception e) {
            throw new InputException(folder.toString(), "bnd cannot make the bundle: " + e.getMessage());
        }
        if (!bnd.getErrors().isEmpty()) {
            throw new InputException(folder.toString(), "bnd says: " + String.join("\n", bnd.getErrors()));
        }
        if (manifest.getMainAttributes().getValue(Constants.SERVICE_COMPONENT) == null) {
            throw new InputException(
                    folder.toString(),
                    "offers no stage; nest a StageProvider in its record, with @Component and @Stage");
        }
        return bytes.toByteArray();
    }
}
