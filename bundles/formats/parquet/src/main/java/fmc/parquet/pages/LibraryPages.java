package fmc.parquet.pages;

import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Hands pages to the library, which decodes every type and encoding, one value at a time. */
public final class LibraryPages implements PageReader {
    private final Pages pages;
    private long position;

    private LibraryPages(Pages pages) {
        this.pages = pages;
        position = pages.chunk().getStartingPos();
    }

    public static ColumnReader reader(ColumnDescriptor column, Pages pages) {
        return new ColumnReaderImpl(column, new LibraryPages(pages), new PrimitiveConverter() {}, null);
    }

    @Override
    public long getTotalValueCount() {
        return pages.chunk().getValueCount();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        Pages.Page page = pages.first();
        DictionaryPageHeader header = page.header().getDictionary_page_header();
        if (header == null) {
            return null;
        }
        Pages.require(header.getNum_values() <= page.bytes().length);
        position = page.next();
        return new DictionaryPage(BytesInput.from(page.bytes()), header.getNum_values(), named(header.getEncoding()));
    }

    @Override
    public DataPage readPage() {
        Pages.Page page = pages.data(position);
        position = page.next();
        byte[] bytes = page.bytes();
        DataPageHeader first = page.header().getData_page_header();
        if (first != null) {
            return new DataPageV1(
                    BytesInput.from(bytes),
                    first.getNum_values(),
                    bytes.length,
                    null,
                    named(first.getRepetition_level_encoding()),
                    named(first.getDefinition_level_encoding()),
                    named(first.getEncoding()));
        }
        DataPageHeaderV2 second = page.header().getData_page_header_v2();
        int repeats = second.getRepetition_levels_byte_length();
        int levels = repeats + second.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                second.getNum_rows(),
                second.getNum_nulls(),
                second.getNum_values(),
                BytesInput.from(bytes, 0, repeats),
                BytesInput.from(bytes, repeats, levels - repeats),
                named(second.getEncoding()),
                BytesInput.from(bytes, levels, bytes.length - levels),
                null);
    }

    private static Encoding named(Enum<?> stored) {
        return Encoding.valueOf(stored.name());
    }
}
