package fmc.config.registry;

import fmc.api.StageException;
import fmc.plugins.BundleOrigin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the stage behind a failure, among those that a session has loaded. */
record FailedStageFinder(Map<StageEntry, Class<? extends Record>> loaded) {
    private static final int MOST_CAUSES = 8;

    Optional<String> of(Throwable failure) {
        if (failure instanceof StageException broken) {
            Class<?> stage = broken.stage();
            String name =
                    names(entry -> stage.getNestHost().equals(loaded.get(entry)) || stage.equals(loaded.get(entry)));
            return Optional.of((name.isEmpty() ? stage.getName() : name) + " " + broken.getMessage());
        }
        List<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .toList();
        return Stream.concat(
                        causes.stream().map(cause -> byMessage(cause).or(() -> byFrames(cause))),
                        causes.stream().map(this::byElimination))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Finds a plug-in's class in the message of a linkage error, which has no stack frame in that class. */
    private Optional<String> byMessage(Throwable failure) {
        String name = names(entry -> failure instanceof LinkageError
                && isPlugIn(entry)
                && String.valueOf(failure.getMessage())
                        .contains(stageClass(entry).getName()));
        return name.isEmpty() ? Optional.empty() : Optional.of(name + " failed: " + failure);
    }

    private Optional<String> byFrames(Throwable failure) {
        // A built-in stage is not at fault when memory or a disk runs out.
        boolean shortage = failure instanceof OutOfMemoryError
                || failure instanceof UncheckedIOException
                || failure instanceof IOException;
        for (StackTraceElement frame : failure.getStackTrace()) {
            String name = names(entry -> (isPlugIn(entry) || !shortage)
                    && (frame.getClassName() + "$").startsWith(stageClass(entry).getName() + "$"));
            if (name.isEmpty()) {
                // A plug-in's helper may fail on a thread of its own, or too deep to show the stage's frame.
                name = names(entry -> isPlugIn(entry)
                        && frame.getClassName().startsWith(stageClass(entry).getPackageName() + "."));
            }
            if (!name.isEmpty()) {
                Throwable shown = failure instanceof ExceptionInInitializerError
                        ? Objects.requireNonNullElse(failure.getCause(), failure)
                        : failure;
                return Optional.of(
                        name + " failed: " + shown + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")");
            }
        }
        return Optional.empty();
    }

    /**
     * Names the plug-ins in use, for a failure whose stack shows no stage. The JVM keeps only the top of a stack that
     * overflows, and no stack for an exception that it throws often.
     */
    private Optional<String> byElimination(Throwable failure) {
        boolean traceless =
                failure instanceof Error ? !(failure instanceof OutOfMemoryError) : failure.getStackTrace().length == 0;
        String name = names(entry -> traceless && isPlugIn(entry));
        return name.isEmpty() ? Optional.empty() : Optional.of(name + " probably failed: " + failure);
    }

    private static boolean isPlugIn(StageEntry entry) {
        return entry.origin() != BundleOrigin.BUILT_IN;
    }

    private Class<?> stageClass(StageEntry entry) {
        return Objects.requireNonNull(loaded.get(entry));
    }

    /**
     * Names every loaded stage that passes a test. There may be several, since two versions of a stage share a class's
     * name.
     */
    private String names(Predicate<StageEntry> suspect) {
        return loaded.keySet().stream()
                .filter(suspect)
                .map(StageEntry::toString)
                .sorted()
                .collect(Collectors.joining(" or "));
    }
}
