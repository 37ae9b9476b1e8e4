package fmc.parquet;

import java.util.stream.IntStream;

/** The sheet's columns that a field fills. */
record Span(Field field, int first, int width) {
    IntStream columns() {
        return IntStream.range(first, first + width);
    }
}
