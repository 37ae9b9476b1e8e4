/** Training, and a run's folder. */
@NullMarked
package fmc.experiment.run;

import org.jspecify.annotations.NullMarked;
