/** The online rule: the order in which rows are presented, and the step towards each. */
@NullMarked
package fmc.optimiser.online;

import org.jspecify.annotations.NullMarked;
