/** What the commands share: their base class, their exit statuses, and what they print. */
@NullMarked
package fmc.cli.shared;

import org.jspecify.annotations.NullMarked;
