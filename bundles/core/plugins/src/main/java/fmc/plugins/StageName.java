package fmc.plugins;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

/** A stage's name, as its service gives it. */
public record StageName(String kind, String type) {
    static List<StageName> of(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getState() == Bundle.ACTIVE ? bundle.getRegisteredServices() : null;
        List<StageName> offers = new ArrayList<>();
        for (ServiceReference<?> service : services == null ? new ServiceReference<?>[0] : services) {
            if (service.getProperty("fmc.kind") instanceof String kind
                    && service.getProperty("fmc.type") instanceof String type) {
                offers.add(new StageName(kind.toLowerCase(Locale.ROOT), type));
            }
        }
        return offers;
    }

    /** Spelt out because a record's own equals is slow to link, and this runs at every start. */
    boolean hasNameOf(StageName other) {
        return kind.equals(other.kind) && type.equals(other.type);
    }

    @Override
    public String toString() {
        return kind + " \"" + type + "\"";
    }
}
