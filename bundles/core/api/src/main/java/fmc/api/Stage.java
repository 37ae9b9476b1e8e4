package fmc.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/** Registers a {@link StageProvider} under the service properties {@code fmc.kind} and {@code fmc.type}. */
@ComponentPropertyType
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Stage {
    /** What Declarative Services puts before each property's name. */
    String PREFIX_ = "fmc.";

    Kind kind();

    /** The name that an experiment uses: lower case, with hyphens. */
    String type();

    /** For a source, an exporter or a writer, the endings of its files' names, such as {@code csv} or {@code csv.gz}. */
    String[] extensions() default {};
}
