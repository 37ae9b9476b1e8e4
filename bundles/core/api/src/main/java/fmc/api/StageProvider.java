package fmc.api;

import java.util.Objects;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The service that offers one stage. A stage is a public record: its components are its parameters, and it implements
 * the interface of its kind. It is immutable, and is called from many threads.
 *
 * <pre>{@code
 * @Description("Falls off as 1 / (1 + (distance / width)^2).")
 * public record Cauchy(@Param(value = "The half-width", otherwise = "1", above = 0) double width)
 *         implements RadialKernel {
 *     public double weight(double squaredDistance) {
 *         return 1 / (1 + squaredDistance / (width * width));
 *     }
 *
 *     @Component
 *     @Stage(kind = Kind.KERNEL, type = "cauchy")
 *     public static final class Provider implements StageProvider {}
 * }
 * }</pre>
 *
 * <p>When a parameter follows a schedule, the record is made anew for each value.
 */
@ConsumerType
public interface StageProvider {
    /** The stage's record: by default, the one that this provider is nested in. */
    default Class<? extends Record> stage() {
        return Objects.requireNonNull(getClass().getEnclosingClass(), "nest the provider in its stage's record")
                .asSubclass(Record.class);
    }
}
