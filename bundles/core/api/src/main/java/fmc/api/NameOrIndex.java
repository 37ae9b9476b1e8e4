package fmc.api;

import org.jspecify.annotations.Nullable;

/**
 * A parameter that picks one of several things, such as a device, by text or by a whole number. For a column, use {@link Column}.
 *
 * @param name the text, or null if it goes by index
 * @param index the 0-based index, if it has no name
 */
public record NameOrIndex(@Nullable String name, int index) {}
