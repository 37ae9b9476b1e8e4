package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.SquaredError;
import org.osgi.service.component.annotations.Component;

@Description("The squared distance. Its centroid is the mean.")
public record Euclidean() implements SquaredError {
    @Component
    @Stage(kind = Kind.ERROR, type = "euclidean")
    public static final class Provider implements StageProvider {}
}
