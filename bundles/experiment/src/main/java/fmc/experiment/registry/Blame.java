package fmc.experiment.registry;

import fmc.api.StageException;
import fmc.plugins.Origin;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the stage behind a failure, among those that a session has loaded. */
record Blame(Map<StageEntry, Class<? extends Record>> loaded) {
    Optional<String> of(Throwable failure) {
        if (failure instanceof StageException broken) {
            Class<?> stage = broken.stage();
            String name =
                    names(entry -> stage.getNestHost().equals(loaded.get(entry)) || stage.equals(loaded.get(entry)));
            return Optional.of((name.isEmpty() ? stage.getName() : name) + " " + broken.getMessage());
        }
        for (StackTraceElement frame : failure.getStackTrace()) {
            String name = names(entry ->
                    (frame.getClassName() + "$").startsWith(stageClass(entry).getName() + "$"));
            if (name.isEmpty()) {
                // A plug-in's helper may fail on a thread of its own, or too deep to show the stage's frame.
                name = names(entry -> entry.origin() != Origin.BUILT_IN
                        && frame.getClassName().startsWith(stageClass(entry).getPackageName() + "."));
            }
            if (!name.isEmpty()) {
                return Optional.of(
                        name + " failed: " + failure + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")");
            }
        }
        return Optional.empty();
    }

    private Class<?> stageClass(StageEntry entry) {
        return Objects.requireNonNull(loaded.get(entry));
    }

    /** A frame has only a class's name, which two versions of a stage share. */
    private String names(Predicate<StageEntry> suspect) {
        return loaded.keySet().stream()
                .filter(suspect)
                .map(StageEntry::toString)
                .sorted()
                .collect(Collectors.joining(" or "));
    }
}
