package fmc.api.run;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** A model with the rows that it was just trained on, less any holdout. Its metrics and its report are those of a run. */
@ProviderType
public interface Fit extends CodedRows {
    /** Makes the model, which needs each row's code. That is quicker after {@link #encode}. */
    Model model();

    /** The measures of each epoch, in the restart that was kept. */
    List<Map<String, Double>> history();
}
