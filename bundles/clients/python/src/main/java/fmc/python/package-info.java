/** Answers the Python package in {@code launch/python}, over a pair of pipes. {@link Wire} describes the messages. */
@NullMarked
package fmc.python;

import org.jspecify.annotations.NullMarked;
