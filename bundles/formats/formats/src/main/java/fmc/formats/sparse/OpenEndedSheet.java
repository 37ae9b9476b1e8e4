package fmc.formats.sparse;

import fmc.api.source.Sheet;
import java.util.List;

/** A sheet whose file does not say how many columns there are, since a column with nothing but zeros leaves no trace in it. */
public interface OpenEndedSheet extends Sheet {
    /**
     * The same rows with the columns that a model was trained on.
     *
     * @param named whether the model's names are its data's own
     */
    Sheet withColumns(List<String> columns, boolean named);
}
