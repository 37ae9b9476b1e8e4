package fmc.data.text;

import fmc.formats.cells.Cells;
import fmc.formats.cells.NumberColumns;
import fmc.formats.sheet.ColumnRole;
import java.util.List;
import java.util.Locale;

/**
 * A column of an ARFF file. A nominal one whose values are all numbers, such as grades, holds numbers.
 *
 * @param zero what a sparse row means by leaving it out
 */
record ArffAttribute(String name, ColumnRole role, boolean nominal, String zero) {
    /** With fewer whole numbers, a word among them is a category of its own, as in {2, 3, 4, more}. */
    private static final int MOST_GRADES = 6;

    /** Reads what follows the keyword. */
    static ArffAttribute read(ArffWords words, LineReader lines) {
        String name = lines.name(words.word());
        if (words.take('{')) {
            List<String> values = words.list();
            boolean numeric = values.stream().allMatch(Cells::isNumber);
            if (!numeric
                    && !name.equalsIgnoreCase("class")
                    && NumberColumns.holdsNumbers(values, List.of())
                    && (values.size() > MOST_GRADES
                            || values.stream().anyMatch(value -> Cells.isNumber(value) && value.contains(".")))) {
                // A converter lists every value of a column of numbers that has a typo.
                return new ArffAttribute(name, ColumnRole.NUMBER, false, values.get(0));
            }
            return new ArffAttribute(name, numeric ? ColumnRole.NUMBER : ColumnRole.TEXT, true, values.get(0));
        }
        String type = words.word();
        return switch (type.toLowerCase(Locale.ROOT).replaceFirst("\\[.*", "")) {
            case "numeric", "real", "integer" -> new ArffAttribute(name, ColumnRole.NUMBER, false, "0");
            case "string" -> new ArffAttribute(name, ColumnRole.TEXT, false, "");
            case "date" -> new ArffAttribute(name, ColumnRole.AUXILIARY, false, "");
            default ->
                throw lines.fault("the type " + Cells.show(type)
                        + " cannot be read; use numeric, string, date or {values}, and quote a name with spaces");
        };
    }
}
