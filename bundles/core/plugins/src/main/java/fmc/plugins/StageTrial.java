package fmc.plugins;

import java.util.List;
import org.osgi.framework.Bundle;

/** The service that tries a running bundle's stages, as an experiment would load them. */
public interface StageTrial {
    /** What is wrong with each of its stages that cannot be used, with the cure. */
    List<String> faultsOf(Bundle bundle);
}
