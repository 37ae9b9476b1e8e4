/** What an experiment says: its runs and its claims. */
@NullMarked
package fmc.experiment.plan;

import org.jspecify.annotations.NullMarked;
