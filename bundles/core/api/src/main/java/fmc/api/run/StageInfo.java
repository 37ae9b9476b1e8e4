package fmc.api.run;

import fmc.api.Kind;
import java.util.List;

/** An installed stage. */
public record StageInfo(
        Kind kind,
        String type,
        String bundle,
        String version,
        String description,
        List<String> extensions,
        List<Parameter> parameters) {
    /**
     * One of its parameters.
     *
     * @param type in words, with its range, as in "number above 0"
     * @param otherwise the default, as JSON; empty if the parameter is required
     */
    public record Parameter(String name, String type, String description, String otherwise) {}
}
