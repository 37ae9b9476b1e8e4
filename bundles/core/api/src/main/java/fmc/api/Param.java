package fmc.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a parameter, on a component of a stage's record.
 *
 * <p>The component may be a {@code boolean}, {@code int}, {@code long} or {@code double} (or its box), a {@code
 * String}, an enum (written in lower case with hyphens), a {@code Path} (relative to the experiment), a {@link
 * Schedule}, a {@link Matrix}, a {@link MatrixFile}, a {@link Column}, a {@link NameOrIndex}, a {@code Pipeline}, another stage, a record of
 * such parameters, or a {@code List} of any of these. One value stands for a list of one. A range applies to every
 * number inside the parameter. Any {@code double} of a stage in the pipeline may be given as a schedule.
 *
 * <p>Check rules that involve several parameters in the record's constructor, and throw {@link InputException}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Param {
    /** What the parameter means. */
    String value();

    /** The default, as JSON. Left out, the parameter is required; {@code "null"} makes it optional. */
    String otherwise() default "";

    /** The least value allowed. */
    double min() default Double.NEGATIVE_INFINITY;

    /** The greatest value allowed. */
    double max() default Double.POSITIVE_INFINITY;

    /** A bound that values must exceed. */
    double above() default Double.NEGATIVE_INFINITY;

    /** A bound that values must stay under. */
    double below() default Double.POSITIVE_INFINITY;
}
