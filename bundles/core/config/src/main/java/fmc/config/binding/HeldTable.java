package fmc.config.binding;

import fmc.api.source.Sheet;
import fmc.api.source.Source;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The source for a table that a caller holds.
 *
 * @param serial tells it from every other, so that rows which were read from one are never taken for another's
 */
public record HeldTable(Sheet sheet, long serial) implements Source {
    private static final AtomicLong SERIALS = new AtomicLong();

    public static HeldTable of(Sheet sheet) {
        return new HeldTable(sheet, SERIALS.incrementAndGet());
    }

    @Override
    public Sheet open(long seed) {
        return sheet;
    }
}
