package fmc.study;

import fmc.config.binding.StageCatalogue;
import fmc.config.registry.StageRegistry;
import fmc.config.registry.Stages;
import fmc.plugins.StageTrial;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.service.component.runtime.dto.ReferenceDTO;
import org.osgi.service.component.runtime.dto.UnsatisfiedReferenceDTO;

/** Loads a bundle's stages, and asks OSGi's component runtime why any provider did not start. */
@Component
public final class PluginTrial implements StageTrial {
    private final StageRegistry registry;
    private final ServiceComponentRuntime components;

    @Activate
    public PluginTrial(@Reference StageRegistry registry, @Reference ServiceComponentRuntime components) {
        this.registry = registry;
        this.components = components;
    }

    @Override
    public List<String> faultsOf(Bundle bundle) {
        List<String> broken;
        try (Stages stages = registry.snapshot(bundle::equals)) {
            broken = new StageCatalogue(stages).broken();
        }
        List<String> unstarted = new ArrayList<>();
        for (ComponentDescriptionDTO component : components.getComponentDescriptionDTOs(bundle)) {
            if (component.properties.get("fmc.type") instanceof String type) {
                for (ComponentConfigurationDTO state : components.getComponentConfigurationDTOs(component)) {
                    causes(state).forEach(cause -> unstarted.add("the provider of \"" + type + "\" " + cause));
                }
            }
        }
        // A provider that did not start also counts as broken, but with no cause.
        return unstarted.isEmpty() ? broken : unstarted;
    }

    private static List<String> causes(ComponentConfigurationDTO state) {
        List<String> causes = new ArrayList<>();
        for (UnsatisfiedReferenceDTO missing : state.unsatisfiedReferences) {
            for (ReferenceDTO reference : state.description.references) {
                if (reference.name.equals(missing.name)) {
                    causes.add("needs the service " + reference.interfaceName
                            + ", which nothing provides; add the bundle that does");
                }
            }
        }
        if (state.failure != null) {
            // This is a stack trace, whose last cause is the plug-in's own exception.
            state.failure
                    .lines()
                    .filter(line -> !line.isBlank() && !Character.isWhitespace(line.charAt(0)))
                    .reduce((earlier, later) -> later)
                    .ifPresent(line ->
                            causes.add("failed as it started (" + line.replace("Caused by: ", "") + "); mend it"));
        }
        return causes;
    }
}
