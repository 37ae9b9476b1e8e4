package fmc.config.registry;

import fmc.api.Kind;
import fmc.api.StageProvider;
import fmc.plugins.BundleOrigin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Lists the {@link StageProvider} services that are registered. It reads their properties, and activates none. */
@Component(service = StageRegistry.class)
public final class StageRegistry {
    private final BundleContext context;

    @Activate
    public StageRegistry(BundleContext context) {
        this.context = context;
    }

    /** The stages that are installed now. Closing the snapshot releases those that it used. */
    public Stages snapshot() {
        return snapshot(bundle -> true);
    }

    /** The same for some bundles alone. */
    public Stages snapshot(Predicate<Bundle> wanted) {
        List<ServiceReference<StageProvider>> held = new ArrayList<>();
        List<StageEntry> entries = new ArrayList<>();
        for (ServiceReference<StageProvider> reference : references()) {
            Bundle bundle = reference.getBundle();
            Kind kind = kind(reference.getProperty("fmc.kind"));
            if (bundle != null
                    && wanted.test(bundle)
                    && kind != null
                    && reference.getProperty("fmc.type") instanceof String type) {
                entries.add(new StageEntry(
                        kind,
                        type,
                        words(reference.getProperty("fmc.extensions")),
                        bundle.getSymbolicName(),
                        bundle.getVersion(),
                        BundleOrigin.of(bundle),
                        BundleOrigin.describe(bundle),
                        () -> load(reference, held)));
            }
        }
        return new Stages(entries, () -> held.forEach(context::ungetService));
    }

    private Class<? extends Record> load(
            ServiceReference<StageProvider> reference, List<ServiceReference<StageProvider>> held) {
        StageProvider provider = context.getService(reference);
        if (provider == null) {
            throw new IllegalStateException(
                    "its provider was removed, or did not start; JAVA_OPTS=-Dds.log.enabled=true shows why");
        }
        held.add(reference);
        return provider.stage();
    }

    private Collection<ServiceReference<StageProvider>> references() {
        try {
            return context.getServiceReferences(StageProvider.class, null);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("there is no filter", e);
        }
    }

    private static @Nullable Kind kind(@Nullable Object property) {
        for (Kind kind : Kind.values()) {
            if (kind.name().equalsIgnoreCase(String.valueOf(property))) {
                return kind;
            }
        }
        return null;
    }

    private static List<String> words(@Nullable Object property) {
        if (property instanceof String[] words) {
            return List.of(words);
        }
        return property instanceof String word ? List.of(word) : List.of();
    }
}
