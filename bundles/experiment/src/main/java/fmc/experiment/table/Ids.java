package fmc.experiment.table;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.formats.Cells;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column's name and cells say about its being an id. */
final class Ids {
    private static final Pattern NAME = Pattern.compile(
            "(?i:ids?|key|index|idx|uuid|row[ ._-]?(id|names?|num|number)|unnamed: 0|id[ ._-].*|.*[ ._-]id|(sample|patient|subject|user|customer|record|case|cell)id)|.*[a-z](Id|ID)");
    private static final Pattern HINT = Pattern.compile(
            "(?i:(u?subj(ect)?|pat(ient)?|participant|person|donor|animal|cust(omer)?|client|user|member|employee|student|account"
                    + "|sample|specimen|record|case|order|invoice|serial|barcode|accession|mrn|seqn)[ ._-]?(id|no|nr|num|number|code|key|#)?"
                    + "|.*[ ._-](no|nr|num|number|code|key|#))\\.?|.*[a-z](No|Nr|Num|Number|Code|Key)|[A-Z]+ID|[a-z]id");
    private static final Pattern POSITION = Pattern.compile("(?i)index|idx|row.*|unnamed: 0");
    private static final Pattern WHOLE = Pattern.compile("\\d+(\\.0*)?");

    private Ids() {}

    /** Whether the name alone makes it an id. */
    static boolean isNamed(String name) {
        return NAME.matcher(name).matches();
    }

    /** Whether the name makes it an id if its values agree. */
    static boolean isHinted(String name) {
        return HINT.matcher(name).matches();
    }

    /** Whether it is named as programs name a row's position, which gives way to any other id. */
    static boolean isPosition(String name) {
        return POSITION.matcher(name).matches();
    }

    static boolean isWhole(String cell) {
        return WHOLE.matcher(cell).matches();
    }

    /** Whether a column of text holds whole numbers that never repeat, in most of its rows. */
    static boolean areDistinct(Dataset rows, String column) {
        Set<String> seen = new HashSet<>();
        for (Block block : rows.blocks()) {
            for (String cell : Table.text(block, column)) {
                if (!Cells.isMissing(cell) && !(isWhole(cell) && seen.add(cell))) {
                    return false;
                }
            }
        }
        return 2L * seen.size() > rows.rows();
    }

    /** Whether a column of numbers holds whole numbers that never repeat. */
    static boolean areDistinct(Dataset rows, int column) {
        // Nearly every column fails in its first block.
        return areDistinct(rows.blocks().subList(0, 1), column) && areDistinct(rows.blocks(), column);
    }

    private static boolean areDistinct(List<Block> blocks, int column) {
        if (blocks.get(0).get(0, column) % 1 != 0) {
            return false;
        }
        double[] values = new double[blocks.stream().mapToInt(Block::rows).sum()];
        int at = 0;
        for (Block block : blocks) {
            for (int r = 0; r < block.rows(); r++) {
                values[at++] = block.get(r, column);
            }
        }
        Arrays.sort(values);
        for (int i = 0; i < values.length; i++) {
            if (values[i] % 1 != 0 || (i > 0 && values[i] == values[i - 1])) {
                return false;
            }
        }
        return true;
    }
}
