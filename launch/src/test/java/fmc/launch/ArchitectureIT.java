package fmc.launch;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The design's rules, checked on the jars that are shipped and on their sources. */
class ArchitectureIT {
    /** One clause of a manifest header, whose quoted parts may hold commas. */
    private static final Pattern CLAUSE = Pattern.compile("(?:[^,\"]++|\"[^\"]*\")+");

    private static final Path API = Checkout.HOME.resolve("lib/fmc.api.jar");
    private static final List<Path> BUNDLES = new ArrayList<>();

    @BeforeAll
    static void findBundles() throws IOException {
        BUNDLES.addAll(Unpacked.files(Checkout.HOME.resolve("bundles"), ".jar"));
        BUNDLES.removeIf(jar -> !jar.getFileName().toString().startsWith("fmc."));
        assertThat(BUNDLES).hasSizeGreaterThan(20);
    }

    @Test
    void noPackageIsInACycle() {
        List<Location> jars = Stream.concat(Stream.of(API, Checkout.HOME.resolve("lib/fmc.jar")), BUNDLES.stream())
                .map(jar -> Location.of(URI.create("jar:" + jar.toUri() + "!/fmc/")))
                .toList();
        JavaClasses classes = new ClassFileImporter().importLocations(jars);
        assertThat(classes.containPackage("fmc.api.chain") && classes.containPackage("fmc.cli"))
                .isTrue();
        slices().matching("fmc.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void theApiNeedsNoLibrary() throws IOException {
        assertThat(header(API, "Import-Package")).allMatch(clause -> clause.startsWith("fmc.api"));
    }

    /** The conformance kit is the one public package outside the API: plug-ins' own tests call it. */
    @Test
    void bundlesImportOnlyTheApiAndPackagesMarkedInternal() throws IOException {
        Set<String> allowed = new HashSet<>(Set.of("fmc.conformance"));
        header(API, "Export-Package").forEach(clause -> allowed.add(name(clause)));
        for (Path bundle : BUNDLES) {
            for (String clause : header(bundle, "Export-Package")) {
                if (clause.contains("x-internal:=true")) {
                    allowed.add(name(clause));
                }
            }
        }
        for (Path bundle : BUNDLES) {
            for (String key : List.of("Import-Package", "Export-Package")) {
                assertThat(header(bundle, key).stream()
                                .map(ArchitectureIT::name)
                                .filter(name -> name.startsWith("fmc.")))
                        .as("%s of %s", key, bundle.getFileName())
                        .isSubsetOf(allowed);
            }
            for (String key : List.of("Require-Bundle", "DynamicImport-Package", "Fragment-Host")) {
                assertThat(header(bundle, key))
                        .as("%s of %s", key, bundle.getFileName())
                        .isEmpty();
            }
        }
    }

    @Test
    void noBundleCarriesACopyOfAnothersPackage() throws IOException {
        Map<String, Set<Path>> holders = new TreeMap<>();
        for (Path bundle : Stream.concat(Stream.of(API), BUNDLES.stream()).toList()) {
            try (JarFile jar = new JarFile(bundle.toFile())) {
                jar.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.startsWith("fmc/") && name.endsWith(".class"))
                        .forEach(name -> holders.computeIfAbsent(name.replaceAll("[^/]*$", ""), none -> new TreeSet<>())
                                .add(bundle.getFileName()));
            }
        }
        assertThat(holders).allSatisfy((name, jars) -> assertThat(jars).as(name).hasSize(1));
    }

    @Test
    void noPackageOutsideTheApiHasOver25Files() throws IOException {
        Map<Path, Long> sizes = sources().stream()
                .filter(file -> !file.startsWith(Checkout.ROOT.resolve("bundles/core/api")))
                .collect(Collectors.groupingBy(Path::getParent, TreeMap::new, Collectors.counting()));
        assertThat(sizes)
                .allSatisfy((folder, files) ->
                        assertThat(files).as("files in %s", folder).isLessThanOrEqualTo(25));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fmc.report-", "fmc.workbench-"})
    void aClientImportsOnlyTheApiTheContractsAndThePlugInsService(String client) throws IOException {
        Path bundle = BUNDLES.stream()
                .filter(jar -> jar.getFileName().toString().startsWith(client))
                .findFirst()
                .orElseThrow();
        assertThat(header(bundle, "Import-Package").stream()
                        .map(ArchitectureIT::name)
                        .filter(name -> name.startsWith("fmc.")))
                .isNotEmpty()
                .allMatch(name -> name.matches("fmc\\.(api(\\..+)?|contracts\\..+|plugins)"));
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        Map<String, List<Path>> byName = sources().stream()
                .collect(Collectors.groupingBy(file -> file.getFileName().toString()));
        byName.remove("package-info.java");
        assertThat(byName)
                .allSatisfy((name, files) -> assertThat(files).as(name).hasSize(1));
    }

    /** The product's Java files, with those of the Spark add-on. */
    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String part : List.of("bundles", "launch/src", "launch/spark/src")) {
            sources.addAll(Unpacked.files(Checkout.ROOT.resolve(part), ".java"));
        }
        sources.removeIf(
                file -> !Checkout.ROOT.relativize(file).toString().matches("(?!.*/target/).*/src/main/java/.*"));
        assertThat(sources).hasSizeGreaterThan(500);
        return sources;
    }

    private static List<String> header(Path bundle, String key) throws IOException {
        try (JarFile jar = new JarFile(bundle.toFile())) {
            String value = jar.getManifest().getMainAttributes().getValue(key);
            return CLAUSE.matcher(value == null ? "" : value)
                    .results()
                    .map(clause -> clause.group())
                    .toList();
        }
    }

    private static String name(String clause) {
        return clause.split(";", 2)[0];
    }
}
