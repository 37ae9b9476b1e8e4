package fmc.spark.link;

import fmc.plugins.BundleOrigin;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** What an executor starts from: a zip of this fmc's launcher, its bundles, and the plug-ins that are running. */
final class ExecutorArchive {
    private ExecutorArchive() {}

    static Path pack(BundleContext context, Path home, Path folder) throws IOException {
        Path archive = folder.resolve(folder.getFileName() + ".zip");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (String part : List.of("lib", "bundles/fmc")) {
                try (Stream<Path> files = Files.list(home.resolve(part))) {
                    for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                            .toList()) {
                        zip.putNextEntry(new ZipEntry(part + "/" + jar.getFileName()));
                        Files.copy(jar, zip);
                    }
                }
            }
            for (Bundle bundle : context.getBundles()) {
                if (bundle.getBundleId() > 0 && bundle.getState() == Bundle.ACTIVE && isExtra(bundle, home)) {
                    String place = switch (BundleOrigin.of(bundle)) {
                        case BUILT_IN -> "bundles/fmc";
                        case PLUG_IN -> "plugins";
                        case STAND_IN -> "plugins/" + BundleOrigin.STAND_INS;
                    };
                    zip.putNextEntry(new ZipEntry(place + "/" + bundle.getBundleId() + ".jar"));
                    repack(bundle, zip);
                }
            }
        }
        return archive;
    }

    /**
     * The launcher's bundles are references to their jars. Of those that only some commands start, an executor gets fmc's
     * plain libraries, and nothing that would run by itself, such as a web server.
     */
    private static boolean isExtra(Bundle bundle, Path home) {
        String location = bundle.getLocation();
        String jar = location.replaceFirst(".*[/\\\\]", "");
        return !location.startsWith("reference:")
                || (jar.startsWith("fmc.")
                        && bundle.getHeaders().get("Service-Component") == null
                        && !Files.exists(home.resolve("bundles/fmc").resolve(jar)));
    }

    /** The bundle as it runs, whatever has become of its jar since. */
    private static void repack(Bundle bundle, OutputStream to) throws IOException {
        ZipOutputStream jar = new ZipOutputStream(to);
        for (URL entry : Collections.list(bundle.findEntries("/", "*", true))) {
            jar.putNextEntry(new ZipEntry(entry.getPath().substring(1)));
            if (!entry.getPath().endsWith("/")) {
                try (InputStream content = entry.openStream()) {
                    content.transferTo(jar);
                }
            }
        }
        jar.finish();
    }
}
