package fmc.cli.shared;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option {@code --labels}, which is short for {@code data.labels}. */
public final class LabelFiles {
    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description =
                    "A file with each row's class, such as its gate. For one to each file of data, give a pattern or repeat this.")
    List<String> files = new ArrayList<>();

    /** The setting, or none if the option was not given. */
    public List<String> settings() {
        return files.isEmpty()
                ? List.of()
                : List.of(
                        "data.labels=" + files.stream().map(LabelFiles::quoted).toList());
    }

    /** A text as JSON. */
    public static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
