package fmc.workbench.work;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import fmc.api.run.StageInfo;
import fmc.plugins.BundleOrigin;
import fmc.plugins.Plugin;
import fmc.plugins.Plugins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** What is installed: the stages, and the bundles that they come from. */
public record InstalledStages(SessionFactory sessions, BundleContext context) {
    /** The palette, and the schema that the forms are made from. */
    public record Catalogue(JsonElement stages, JsonElement schema) {}

    /**
     * A bundle, or a jar that did not become one.
     *
     * @param jar empty for a built-in bundle
     */
    public record Entry(
            String name, String version, String state, String jar, List<String> stages, List<String> problems) {}

    /**
     * The page of bundles.
     *
     * @param places where a jar becomes a plug-in
     *
     */
    public record Bundles(List<String> places, List<Entry> entries) {}

    public Catalogue catalogue() throws IOException {
        return sessions.use(session -> new Catalogue(
                JsonParser.parseString(session.stagesAsJson()), JsonParser.parseString(session.schema())));
    }

    public Bundles bundles() throws IOException {
        List<String> places = Stream.concat(Stream.of(sessions.plugins().userFolder()), sessions.places().stream())
                .map(place -> place.toAbsolutePath().toString())
                .toList();
        return sessions.use(session -> {
            List<StageInfo> stages = session.stages();
            List<Entry> entries = new ArrayList<>();
            try (Plugins.Loaded loaded = sessions.load()) {
                for (Plugin plugin : loaded.plugins()) {
                    String jar = plugin.jar().toString();
                    Bundle bundle = plugin.bundle();
                    entries.add(
                            bundle == null
                                    ? new Entry(
                                            String.valueOf(plugin.jar().getFileName()),
                                            "",
                                            "failed",
                                            jar,
                                            List.of(),
                                            plugin.warnings())
                                    : entry(bundle, jar, stages, plugin));
                }
            }
            Arrays.stream(context.getBundles())
                    .filter(bundle -> BundleOrigin.of(bundle) == BundleOrigin.BUILT_IN)
                    .sorted(Comparator.comparing(Bundle::getSymbolicName))
                    .forEach(bundle -> entries.add(entry(bundle, "", stages, state(bundle), List.of())));
            return new Bundles(places, entries);
        });
    }

    /** A plug-in is active only if all its stages work, and it is the version that lies in its jar. */
    private Entry entry(Bundle bundle, String jar, List<StageInfo> stages, Plugin plugin) {
        List<String> faults = sessions.plugins().faultsOf(bundle);
        String state = !faults.isEmpty() ? "failed" : plugin.problem() != null ? "last good version" : state(bundle);
        return entry(
                bundle,
                jar,
                stages,
                state,
                Stream.concat(faults.stream(), plugin.warnings().stream()).toList());
    }

    private static Entry entry(Bundle bundle, String jar, List<StageInfo> stages, String state, List<String> problems) {
        String version = bundle.getVersion().toString();
        List<String> own = stages.stream()
                .filter(stage -> stage.bundle().equals(bundle.getSymbolicName())
                        && stage.version().equals(version))
                .map(StageInfo::type)
                .toList();
        return new Entry(bundle.getSymbolicName(), version, state, jar, own, problems);
    }

    private static String state(Bundle bundle) {
        return switch (bundle.getState()) {
            case Bundle.ACTIVE -> "active";
            case Bundle.STARTING -> "starting";
            case Bundle.INSTALLED -> "unresolved";
            default -> "stopped";
        };
    }
}
