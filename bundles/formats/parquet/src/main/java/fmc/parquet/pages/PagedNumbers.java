package fmc.parquet.pages;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads plain numbers a page at a time. Where memory is short it lets go of its page, and unpacks it again. */
final class PagedNumbers extends NumberEntries {
    private final Leaf leaf;
    private final Pages pages;
    private @Nullable NumberPage page;
    private @Nullable ByteBuffer dictionary;
    private long position;

    /** The entries read from the page. */
    private int used;

    PagedNumbers(Leaf leaf, Pages pages) {
        super(pages);
        this.leaf = leaf;
        this.pages = pages;
        position = pages.chunk().getStartingPos();
    }

    @Override
    public void keepAtMost(long bytes) {
        if (page != null && page.held() > bytes) {
            page = null;
            dictionary = null;
        }
    }

    @Override
    int read(double[] into, int at, int most) {
        NumberPage current = page == null ? open() : page;
        while (used == current.entries) {
            position = current.next;
            used = 0;
            current = open();
        }
        page = current;
        int count = Math.min(most, current.entries - used);
        current.read(into, at, count, repeats);
        used += count;
        return count;
    }

    private NumberPage open() {
        Pages.Page stored = pages.at(position);
        if (!stored.holdsData()) {
            dictionary = stored.header().isSetDictionary_page_header() ? stored.buffer() : dictionary;
            position = stored.next();
            stored = pages.data(position);
        }
        NumberPage opened = new NumberPage(leaf, stored, this::words);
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
