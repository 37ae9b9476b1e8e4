package fmc.config.registry;

import fmc.api.InputException;
import fmc.api.Kind;
import fmc.config.json.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;
import org.osgi.framework.VersionRange;

/** A snapshot of the installed stages. A stage's classes are loaded when it is first used. */
public final class Stages implements AutoCloseable {
    private final List<StageEntry> entries;
    private final Runnable release;
    private final IdentityHashMap<StageEntry, Class<? extends Record>> loaded = new IdentityHashMap<>();

    public Stages(List<StageEntry> entries, Runnable release) {
        this.entries = new ArrayList<>(entries);
        this.entries.sort(Stages::preference);
        this.release = release;
    }

    /** Orders stages by kind and type, and then by preference: by origin, and a higher version before a lower. */
    private static int preference(StageEntry a, StageEntry b) {
        int order = a.kind().compareTo(b.kind());
        order = order != 0 ? order : a.type().compareTo(b.type());
        order = order != 0 ? order : a.origin().compareTo(b.origin());
        order = order != 0 ? order : a.bundle().compareTo(b.bundle());
        return order != 0 ? order : b.version().compareTo(a.version());
    }

    public List<StageEntry> all() {
        return Collections.unmodifiableList(entries);
    }

    public List<StageEntry> of(Kind kind) {
        return entries.stream().filter(entry -> entry.kind() == kind).toList();
    }

    public boolean has(Kind kind, String type) {
        return of(kind).stream().anyMatch(entry -> entry.type().equals(type));
    }

    /** Finds the preferred stage of a type, among those with this bundle and version if they are given. */
    public StageEntry find(Kind kind, String type, @Nullable String bundle, @Nullable String version) {
        List<StageEntry> offered =
                of(kind).stream().filter(entry -> entry.type().equals(type)).toList();
        if (offered.isEmpty()) {
            throw new InputException(Spelling.unknown(
                    kind.word(), type, of(kind).stream().map(StageEntry::type).toList()));
        }
        VersionRange range = version == null ? null : range(version);
        List<StageEntry> allowed = new ArrayList<>();
        for (StageEntry entry : offered) {
            if ((bundle == null || entry.bundle().equals(bundle))
                    && (range == null || range.includes(entry.version()))) {
                allowed.add(entry);
            }
        }
        if (allowed.isEmpty()) {
            throw new InputException("no installed \"" + type + "\" fits this bundle and version; install one, or use "
                    + providers(offered));
        }
        StageEntry best = allowed.get(0);
        allowed.removeIf(entry -> entry.origin() != best.origin());
        if (!best.bundle().equals(allowed.get(allowed.size() - 1).bundle())) {
            throw new InputException(
                    "several bundles offer \"" + type + "\"; add \"bundle\" to choose " + providers(allowed));
        }
        return best;
    }

    private static String providers(List<StageEntry> entries) {
        return entries.stream().map(StageEntry::provider).collect(Collectors.joining(" or "));
    }

    private static VersionRange range(String version) {
        try {
            VersionRange range = new VersionRange(version);
            // OSGi reads a bare version as "at least".
            Version least = range.getLeft();
            return range.getRight() != null
                    ? range
                    : least.getQualifier().isEmpty()
                            ? new VersionRange(
                                    '[',
                                    least,
                                    new Version(least.getMajor(), least.getMinor(), least.getMicro() + 1),
                                    ')')
                            : new VersionRange('[', least, least, ']');
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "version",
                    "\"" + version
                            + "\" is not a version range; write \"[1.2,2)\", or \"1.2.0\" for that version alone");
        }
    }

    /** The type that claims the longest ending of a file's name. */
    public Optional<String> typeFor(Kind kind, Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        StageEntry best = null;
        int longest = 0;
        for (StageEntry entry : of(kind)) {
            for (String extension : entry.extensions()) {
                boolean outranks = best != null
                        && extension.length() == longest
                        && entry.origin().compareTo(best.origin()) < 0;
                if (name.endsWith("." + extension) && (extension.length() > longest || outranks)) {
                    best = entry;
                    longest = extension.length();
                }
            }
        }
        return Optional.ofNullable(best).map(StageEntry::type);
    }

    /** The extensions that a kind's stages claim, for a message. */
    public String extensions(Kind kind) {
        return of(kind).stream()
                .flatMap(entry -> entry.extensions().stream())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** A stage's record. */
    public Class<? extends Record> load(StageEntry entry) {
        try {
            return loaded.computeIfAbsent(entry, key -> key.loader().get());
        } catch (RuntimeException | Error e) {
            throw entry.broken(e);
        }
    }

    /** Names the stage that a failure came from, if it came from one that was loaded. */
    public Optional<String> blame(Throwable failure) {
        return new FailedStageFinder(loaded).of(failure);
    }

    @Override
    public void close() {
        release.run();
    }
}
