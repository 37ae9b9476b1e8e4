package fmc.formats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A table's columns.
 *
 * @param named whether the names are the table's own
 */
public record Heading(List<String> names, boolean named, List<Role> roles) {
    public Heading {
        names = Names.distinct(names);
        roles = List.copyOf(roles);
    }

    /** So many unnamed columns of numbers. */
    public static Heading numbers(int count) {
        return new Heading(Collections.nCopies(count, ""), false, Collections.nCopies(count, Role.NUMBER));
    }

    public static Heading numbers(List<String> names) {
        return new Heading(names, true, Collections.nCopies(names.size(), Role.NUMBER));
    }

    /** These columns and one more. */
    public Heading and(String name, Role role) {
        List<String> moreNames = new ArrayList<>(names);
        List<Role> moreRoles = new ArrayList<>(roles);
        moreNames.add(name);
        moreRoles.add(role);
        return new Heading(moreNames, named, moreRoles);
    }

    public int width() {
        return names.size();
    }

    /** A column as a message places it, counted from 1 like lines. */
    public String place(int column) {
        return "column " + (column + 1) + (named && column < width() ? " (" + names.get(column) + ")" : "");
    }
}
