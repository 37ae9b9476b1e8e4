/** {@code fmc serve}: joins the HTTP server to the work in one folder. */
@NullMarked
package fmc.workbench;

import org.jspecify.annotations.NullMarked;
