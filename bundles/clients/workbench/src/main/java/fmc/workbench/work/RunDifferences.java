package fmc.workbench.work;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the whole saved experiments of two runs, the versions of their stages, and what they read. */
final class RunDifferences {
    /** A longer list is described by how it differs from the other. */
    private static final int LONGEST_LIST = 8;

    private static final int MOST_LINES = 200;
    private static final String ABSENT = "–";

    private final List<List<String>> lines = new ArrayList<>();

    private RunDifferences() {}

    /** A line for each difference: its place, and then each run's value. */
    static List<List<String>> of(RunRecords first, RunRecords second) {
        RunDifferences found = new RunDifferences();
        found.compare("", first.experiment(), second.experiment());
        found.compareShared("the bundle of the ", versions(first.result()), versions(second.result()));
        found.compareShared("the checksum of ", first.checksums(), second.checksums());
        return found.lines.size() <= MOST_LINES
                ? found.lines
                : Stream.concat(
                                found.lines.stream().limit(MOST_LINES),
                                Stream.of(List.of("and " + (found.lines.size() - MOST_LINES) + " more", "", "")))
                        .toList();
    }

    private static Map<String, String> versions(JsonObject result) {
        Map<String, String> versions = new LinkedHashMap<>();
        if (result.get("stages") instanceof JsonArray stages) {
            stages.asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .forEach(stage -> versions.merge(
                            text(stage.get("kind")) + " " + text(stage.get("type")),
                            text(stage.get("bundle")) + " " + text(stage.get("version")),
                            (one, other) -> one + ", " + other));
        }
        return versions;
    }

    /** What only one run has shows in the experiments. */
    private void compareShared(String prefix, Map<String, String> a, Map<String, String> b) {
        a.forEach((key, value) -> {
            String other = b.getOrDefault(key, value);
            if (!other.equals(value)) {
                lines.add(List.of(prefix + key, value, other));
            }
        });
    }

    private void compare(String path, @Nullable JsonElement a, @Nullable JsonElement b) {
        String prefix = path.isEmpty() ? "" : path + ".";
        if (a instanceof JsonObject one && b instanceof JsonObject other) {
            Stream.concat(one.keySet().stream(), other.keySet().stream())
                    .distinct()
                    .forEach(key -> compare(prefix + key, one.get(key), other.get(key)));
        } else if (a instanceof JsonArray one && b instanceof JsonArray other && !(isFlat(one) && isFlat(other))) {
            IntStream.range(0, Math.max(one.size(), other.size()))
                    .forEach(i -> compare(
                            prefix + i, i < one.size() ? one.get(i) : null, i < other.size() ? other.get(i) : null));
        } else if (!exact(a).equals(exact(b))) {
            lines.add(List.of(path, shown(a, b), shown(b, a)));
        }
    }

    private static boolean isFlat(JsonArray list) {
        return list.asList().stream().noneMatch(item -> item.isJsonObject() || item.isJsonArray());
    }

    /** As text, since Gson compares numbers as doubles, and a seed may have more digits. */
    private static String exact(@Nullable JsonElement value) {
        return Objects.toString(value);
    }

    private static String shown(@Nullable JsonElement value, @Nullable JsonElement other) {
        if (!(value instanceof JsonArray list && other instanceof JsonArray theirs) || list.size() <= LONGEST_LIST) {
            return text(value);
        }
        Set<JsonElement> shared = new HashSet<>(theirs.asList());
        List<JsonElement> own =
                list.asList().stream().filter(item -> !shared.contains(item)).toList();
        int parting = (int) IntStream.range(0, Math.min(list.size(), theirs.size()))
                .takeWhile(i -> exact(list.get(i)).equals(exact(theirs.get(i))))
                .count();
        String detail = !own.isEmpty()
                ? ", of which the other run lacks "
                        + own.stream()
                                .limit(LONGEST_LIST)
                                .map(RunDifferences::text)
                                .collect(Collectors.joining(", "))
                        + (own.size() > LONGEST_LIST ? " and " + (own.size() - LONGEST_LIST) + " more" : "")
                : parting < list.size() ? ", with " + text(list.get(parting)) + " at index " + parting : "";
        return list.size() + " items" + detail;
    }

    private static String text(@Nullable JsonElement value) {
        if (value instanceof JsonArray list) {
            return list.isEmpty()
                    ? "none"
                    : list.asList().stream().map(RunDifferences::text).collect(Collectors.joining(", "));
        }
        return value == null || value.isJsonNull()
                ? ABSENT
                : value instanceof JsonPrimitive word ? word.getAsString() : value.toString();
    }
}
