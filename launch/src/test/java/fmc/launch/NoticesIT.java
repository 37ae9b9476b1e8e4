package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The notices against what the package really holds: every class in every jar, however deep. */
@Tag("archives")
class NoticesIT {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^:`]+):([^:`]+):([^:`]+)` \\| ([^|]*) \\|");
    private static final Pattern LEGAL = Pattern.compile("(?!.*\\.(class|java)$)(.*/)?[^/]*(LICENSE|NOTICE)[^/]*");

    private static final List<Library> LISTED = new ArrayList<>();
    private static final Set<String> SHIPPED = new TreeSet<>();
    private static Path home;

    private record Library(String artifact, String licence, Set<String> entries) {
        @Override
        public String toString() {
            return artifact;
        }
    }

    @BeforeAll
    static void read(@TempDir Path folder) throws Exception {
        home = Unpacked.in(folder).home();
        for (Path jar : Unpacked.files(home, ".jar")) {
            SHIPPED.addAll(entries(Files.readAllBytes(jar)));
        }
        Matcher row = ROW.matcher(Files.readString(home.resolve("THIRD-PARTY.md")));
        while (row.find()) {
            Path jar = Checkout.REPOSITORY.resolve(Path.of(
                    row.group(1).replace('.', '/'),
                    row.group(2),
                    row.group(3),
                    row.group(2) + "-" + row.group(3) + ".jar"));
            LISTED.add(new Library(row.group(2), row.group(4), entries(Files.readAllBytes(jar))));
        }
    }

    private static Set<String> entries(byte[] jar) throws IOException {
        Set<String> names = new HashSet<>();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                names.add(entry.getName());
                if (entry.getName().endsWith(".jar")) {
                    names.addAll(entries(in.readAllBytes()));
                }
            }
        }
        return names;
    }

    @Test
    void everyForeignClassComesFromAListedLibrary() {
        Set<String> foreign = new TreeSet<>(SHIPPED);
        foreign.removeIf(name -> !name.endsWith(".class") || name.startsWith("fmc/"));
        assertThat(foreign).anyMatch(name -> name.startsWith("org/locationtech/jts/"));
        LISTED.forEach(library -> foreign.removeAll(library.entries));
        assertThat(foreign.stream().map(name -> name.replaceAll("[^/]*$", "")).distinct())
                .as("packages that are shipped, but in no library of THIRD-PARTY.md")
                .isEmpty();
        assertThat(LISTED).extracting(Library::artifact).contains("echarts");
    }

    @Test
    void everyLibraryHasItsLicenceAndItsOwnNotices() throws IOException {
        assertThat(home.resolve("LICENSE")).content().contains("Apache License", "Version 2.0, January 2004");
        assertThat(LISTED).allSatisfy(library -> {
            Path texts = home.resolve("licences").resolve(library.artifact);
            library.entries.stream()
                    .filter(LEGAL.asMatchPredicate())
                    .forEach(name -> assertThat(texts.resolve(Path.of(name).getFileName()))
                            .isNotEmptyFile());
            if (!library.licence.contains("Apache")) {
                assertThat(library.licence).as(library.artifact).doesNotContain("GPL", "General Public");
                assertThat(Files.isDirectory(texts) ? Unpacked.files(texts, "") : List.<Path>of())
                        .as("the text of \"%s\"; put it in cnf/licences/%s", library.licence, library.artifact)
                        .anySatisfy(text -> assertThat(text).content().containsPattern("\"AS\\s+IS\""));
            }
        });
    }

    @Test
    void theDataKeepsItsCredit() {
        assertThat(home.resolve("THIRD-PARTY.md")).content().contains("CC BY 4.0", "Fisher", "Alpaydin");
    }
}
