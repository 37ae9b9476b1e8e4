package fmc.parquet;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads plain numbers, or lists of them. Where memory is short it lets go of its page, and unpacks it again. */
final class NumberCursor extends Cursor {
    private final Pages pages;
    private final double[] values = new double[NumberPage.STEP];
    private final int[] repeats = new int[NumberPage.STEP];
    private @Nullable NumberPage page;
    private @Nullable ByteBuffer dictionary;
    private long position;

    /** The entries read from the page, and those still to read from the row group. */
    private int used;

    private long left;

    /** The entries of lists that wait in {@code values}. */
    private int from;

    private int to;

    NumberCursor(Span span, Pages pages) {
        super(span);
        this.pages = pages;
        position = pages.chunk().getStartingPos();
        left = pages.chunk().getValueCount();
    }

    @Override
    void fill(Batch batch, int rows, long room) {
        if (span.field().list) {
            for (row = 0; row < rows; row++) {
                list(batch);
            }
        } else {
            double[] column = Objects.requireNonNull(batch.numbers[span.first()]);
            for (int at = 0; at < rows; ) {
                at += read(column, at, rows - at);
            }
        }
        if (page != null && page.held() > room) {
            page = null;
            dictionary = null;
        }
    }

    /** A null list is one missing entry, and is missing in all its columns. */
    private void list(Batch batch) {
        int length = 0;
        double value = Double.NaN;
        while (hasEntry() && (length == 0 || repeats[from] > 0)) {
            if (length == span.width()) {
                throw Field.uneven(span.first(), span.width());
            }
            value = values[from++];
            batch.set(row, span.first() + length++, value);
        }
        Pages.require(length > 0);
        if (length < span.width() && (length > 1 || !Double.isNaN(value))) {
            throw Field.uneven(span.first(), span.width());
        }
        for (; length < span.width(); length++) {
            batch.set(row, span.first() + length, Double.NaN);
        }
    }

    private boolean hasEntry() {
        if (from == to && left > 0) {
            from = 0;
            to = read(values, 0, NumberPage.STEP);
        }
        return from < to;
    }

    /** Reads at least one entry, and says how many. */
    private int read(double[] into, int at, int most) {
        NumberPage current = page == null ? open() : page;
        while (used == current.entries) {
            position = current.next;
            used = 0;
            current = open();
        }
        page = current;
        int count = Math.min(Math.min(most, NumberPage.STEP), current.entries - used);
        current.read(into, at, count, repeats);
        used += count;
        left -= count;
        return count;
    }

    private NumberPage open() {
        Pages.Page stored = pages.at(position);
        if (!stored.holdsData()) {
            dictionary = stored.header().isSetDictionary_page_header() ? stored.buffer() : dictionary;
            position = stored.next();
            stored = pages.data(position);
        }
        NumberPage opened = new NumberPage(span.field(), stored, this::words);
        dictionary = opened.dictionary;
        for (int passed = 0; passed < used; passed += NumberPage.STEP) {
            opened.read(values, 0, Math.min(NumberPage.STEP, used - passed), repeats);
        }
        return opened;
    }

    private ByteBuffer words() {
        if (dictionary != null) {
            return dictionary;
        }
        Pages.Page first = pages.first();
        Pages.require(first.header().isSetDictionary_page_header());
        return first.buffer();
    }
}
