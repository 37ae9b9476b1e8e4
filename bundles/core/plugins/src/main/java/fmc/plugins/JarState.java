package fmc.plugins;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A jar as it lies on the disk.
 *
 * @param stamp its size, time and file identity, one of which differs once it has been written again
 */
public record JarState(Path jar, BundleOrigin origin, String stamp) {
    /** A jar itself, or those in a folder and among its stand-ins. Of two in one folder, the newer comes later. */
    static List<JarState> in(Path place) {
        List<JarState> jars = new ArrayList<>();
        if (Files.isRegularFile(place)) {
            add(jars, place, BundleOrigin.PLUG_IN);
        }
        addFolder(jars, place, BundleOrigin.PLUG_IN);
        addFolder(jars, place.resolve(BundleOrigin.STAND_INS), BundleOrigin.STAND_IN);
        return jars;
    }

    private static void addFolder(List<JarState> jars, Path folder, BundleOrigin origin) {
        File[] files = folder.toFile().listFiles();
        if (files != null) {
            Stream.of(files)
                    .filter(file ->
                            file.getName().endsWith(".jar") && !file.getName().startsWith("."))
                    .sorted(Comparator.comparingLong(File::lastModified).thenComparing(File::getName))
                    .forEach(file -> add(jars, file.toPath(), origin));
        }
    }

    private static void add(List<JarState> jars, Path jar, BundleOrigin origin) {
        String stamp;
        try {
            BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
            stamp = file.size() + " " + file.lastModifiedTime().toMillis() + " " + file.fileKey();
        } catch (IOException e) {
            // Loading it will say why.
            stamp = "unreadable";
        }
        jars.add(new JarState(jar.toAbsolutePath().normalize(), origin, stamp));
    }
}
