package fmc.formats.sheet;

import fmc.api.source.Sheet;
import java.util.List;

/** A sheet that cannot know all its columns alone, as a part with no rows cannot know how long its lists are. */
public interface PartSheet extends Sheet {
    /** The same sheets, of which this is the first, each with the columns that it has as a part of the whole. */
    List<Sheet> completed(List<Sheet> parts);

    /** Completes the sheets of one data set, if their format needs that. */
    static List<Sheet> complete(List<Sheet> sheets) {
        return sheets.size() > 1 && sheets.get(0) instanceof PartSheet first ? first.completed(sheets) : sheets;
    }
}
