package fmc.formats.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A table's columns.
 *
 * @param named whether the names are the table's own
 */
public record SheetColumns(List<String> names, boolean named, List<ColumnRole> roles) {
    public SheetColumns {
        names = ColumnNames.distinct(names);
        roles = List.copyOf(roles);
    }

    /** So many unnamed columns of numbers. */
    public static SheetColumns numbers(int count) {
        return new SheetColumns(Collections.nCopies(count, ""), false, Collections.nCopies(count, ColumnRole.NUMBER));
    }

    public static SheetColumns numbers(List<String> names) {
        return new SheetColumns(names, true, Collections.nCopies(names.size(), ColumnRole.NUMBER));
    }

    /** These columns and one more. */
    public SheetColumns and(String name, ColumnRole role) {
        List<String> moreNames = new ArrayList<>(names);
        List<ColumnRole> moreRoles = new ArrayList<>(roles);
        moreNames.add(name);
        moreRoles.add(role);
        return new SheetColumns(moreNames, named, moreRoles);
    }

    public int width() {
        return names.size();
    }

    /** A column as a message places it, counted from 1 like lines. */
    public String place(int column) {
        return "column " + (column + 1) + (named && column < width() ? " (" + names.get(column) + ")" : "");
    }
}
