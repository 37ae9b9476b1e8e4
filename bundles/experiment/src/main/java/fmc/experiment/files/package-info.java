/** Writing that leaves nothing half done, and the zip of JSON and arrays. */
@NullMarked
package fmc.experiment.files;

import org.jspecify.annotations.NullMarked;
