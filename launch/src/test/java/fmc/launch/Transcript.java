package fmc.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs a file of fmc command lines in one JVM, in its working folder, and stops at the first that fails. */
final class Transcript {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    /** What a shell would expand or act on, so that the command would not be the one that is run here. */
    private static final Pattern SPECIAL = Pattern.compile("[|&;<>()$`*?{}\\[\\]~\\\\]");

    private Transcript() {}

    /** The arguments are the file, and fmc's home. */
    public static void main(String[] arguments) throws IOException {
        int status = 0;
        String plugins = Path.of("installed").toAbsolutePath().toString();
        try (Fmc fmc = Fmc.start(Path.of(arguments[1]), Map.of("fmc.plugins", plugins))) {
            List<String> lines = Files.readAllLines(Path.of(arguments[0]));
            for (int l = 0; l < lines.size() && status == 0; l++) {
                System.err.println("$ " + lines.get(l));
                status = fmc.run(arguments(lines.get(l)));
            }
        }
        System.exit(status);
    }

    private static String[] arguments(String line) {
        if (SPECIAL.matcher(QUOTED.matcher(line).replaceAll("")).find()) {
            throw new IllegalArgumentException("quote what a shell would change in: " + line);
        }
        return WORD.matcher(line)
                .results()
                .skip(1)
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
                .toArray(String[]::new);
    }
}
