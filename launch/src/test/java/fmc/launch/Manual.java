package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the manual's pages as a reader would: each in a folder of its own, with a copy of the examples. */
final class Manual {
    /** The lines that are not run here, by their start, with the reason. Any other must be an fmc command. */
    private static final Map<String, String> SKIPPED = Map.of(
            "mvn |npm |pip |launch/python/check", "builds or checks fmc, which is what runs this test",
            "tar |ln |source |export PATH|cd fmc-|fmc run fmc-", "installs the package, as PackageIT does",
            "cat ", "feeds a pipe, as PipesIT does",
            "java ", "embeds fmc, as EmbeddingIT does",
            "fmc serve", "serves until it is stopped; WorkbenchIT drives it",
            "fmc .*--watch", "runs until it is stopped; LiveSwapIT drives it",
            "fmc run examples/paper/\\*", "PaperIT runs these",
            "(python )?bench/", "times fmc and its peers for minutes",
            "fmc .*engine=gpu", "needs a GPU; GpuIT runs the engine on PoCL",
            ".*spark", "needs the Spark add-on, which has tests of its own");

    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```");
    private static final Map<Path, Path> FOLLOWED = new HashMap<>();

    private Manual() {}

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (String folder : List.of("", "docs", "examples")) {
            try (Stream<Path> files = Files.list(Checkout.ROOT.resolve(folder))) {
                files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
            }
        }
        return pages;
    }

    /** Runs a page's commands and whole experiments, once, and gives the folder in which it did. */
    static synchronized Path follow(Path page) throws IOException, InterruptedException {
        if (FOLLOWED.containsKey(page)) {
            return FOLLOWED.get(page);
        }
        Path folder = Checkout.scratch();
        try (Stream<Path> examples = Files.walk(Checkout.EXAMPLES)) {
            for (Path example : examples.toList()) {
                Files.copy(example, folder.resolve(Checkout.ROOT.relativize(example)));
            }
        }
        List<String> commands = new ArrayList<>(commands(page));
        for (String json : blocks(page, "json")) {
            if (json.startsWith("{") && json.contains("\"data\"") && !json.contains("spark")) {
                Path shown = Files.writeString(folder.resolve("examples/shown" + commands.size() + ".json"), json);
                commands.add("fmc validate " + folder.relativize(shown));
            }
        }
        if (!commands.isEmpty()) {
            Script.in(folder)
                    .through(Checkout.JAVA, "@" + Checkout.HOME.resolve("lib/jvm.options"))
                    .env("CLASSPATH", System.getProperty("java.class.path"))
                    .run(Transcript.class.getName(), Files.write(folder.resolve("commands"), commands), Checkout.HOME)
                    .ok();
        }
        FOLLOWED.put(page, folder);
        return folder;
    }

    private static List<String> commands(Path page) throws IOException {
        List<String> commands = blocks(page, "sh").stream()
                .flatMap(block -> block.replaceAll("\\\\\\n", "").lines())
                .map(line -> line.replaceFirst("(^|\\s+)#.*", "").replaceFirst("^(launch|bin)/fmc", "fmc"))
                .filter(line -> !line.isBlank()
                        && SKIPPED.keySet().stream().noneMatch(start -> line.matches("(" + start + ").*")))
                .toList();
        assertThat(commands)
                .as("the commands of %s; one that cannot be run needs a reason in Manual.SKIPPED", page)
                .allMatch(line -> line.startsWith("fmc "));
        return commands;
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .filter(block -> block.group(1).equals(language))
                .map(block -> block.group(2))
                .toList();
    }
}
