package fmc.formats.sheet;

import fmc.api.source.Sheet;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that FlowJo and others give a channel once they have compensated it: Comp-FL1, FJComp-FL1 or &lt;FL1&gt;. */
public final class CompensatedNames {
    private static final Pattern MARKED = Pattern.compile("(?i)(?:FJ)?Comp[-_ ](.+)|<(.+)>");

    private CompensatedNames() {}

    /** Whether a sheet has a channel with such a name. */
    public static boolean areIn(Sheet sheet) {
        return sheet.names().stream().anyMatch(name -> original(name).isPresent());
    }

    /** The channel's name without the mark, if it has one. */
    public static Optional<String> original(String name) {
        Matcher parts = MARKED.matcher(name);
        return parts.matches() ? Optional.of(parts.group(parts.group(1) == null ? 2 : 1)) : Optional.empty();
    }
}
