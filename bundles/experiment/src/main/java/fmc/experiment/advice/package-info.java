/** The choices that {@code fmc train} makes. */
@NullMarked
package fmc.experiment.advice;

import org.jspecify.annotations.NullMarked;
