package fmc.formats.sheet;

import fmc.api.source.Sheet;
import fmc.api.source.Source;
import java.util.List;

/** A source whose files make one table together, and not one each: their rows may interleave, and each may have only some columns. */
public interface SeriesSource extends Source {
    /**
     * Opens these sources, which are of this one's class and differ only in their files, as one sheet. If there are several,
     * its last column is text that says which file each row is from, as a {@link JoinedSheet}'s does.
     *
     * @param files what to call each file in that column
     */
    Sheet openAll(List<Source> sources, List<String> files);
}
