package fmc.experiment.table;

import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.formats.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

    private static final int MOST_COMPARED = 1 << 19;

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
        return 2
                        * countDistinct(rows, block -> {
                            List<String> cells = Arrays.stream(Table.text(block, column))
                                    .filter(cell -> !Cells.isMissing(cell))
                                    .toList();
                            return cells.stream().allMatch(Ids::isWhole)
                                    ? Optional.of(cells.stream()
                                            .mapToLong(cell -> cell.chars()
                                                    .asLongStream()
                                                    .reduce(0, (hash, digit) -> scrambled(hash + digit)))
                                            .toArray())
                                    : Optional.empty();
                        })
                > rows.rows();
    }

    /** Whether a column of numbers holds whole numbers that never repeat. */
    static boolean areDistinct(Dataset rows, int column) {
        return rows.blocks().get(0).get(0, column) % 1 == 0
                && countDistinct(rows, block -> {
                            long[] hashes = new long[block.rows()];
                            for (int r = 0; r < hashes.length; r++) {
                                if (block.get(r, column) % 1 != 0) {
                                    return Optional.empty();
                                }
                                hashes[r] = scrambled(Double.doubleToLongBits(block.get(r, column) + 0.0));
                            }
                            return Optional.of(hashes);
                        })
                        > 0;
    }

    /**
     * How many hashes the blocks give; 0 if one gives none, or if two are the same. To bound the memory, a large table
     * is checked only for repeats within a block or among the hashes that end in a few zeros.
     */
    private static long countDistinct(Dataset rows, BlockFunction<Optional<long[]>> hashes) {
        // Nearly every column fails in its first block.
        if (hashes.apply(rows.blocks().get(0)).filter(Ids::differ).isEmpty()) {
            return 0;
        }
        long mask = Long.highestOneBit(1 + rows.rows() / MOST_COMPARED) - 1;
        List<Hashes> blocks = rows.map(block -> hashes.apply(block)
                .filter(Ids::differ)
                .map(all -> new Hashes(
                        all.length,
                        Arrays.stream(all).filter(hash -> (hash & mask) == 0).toArray()))
                .orElseGet(() -> new Hashes(-1, new long[0])));
        return blocks.stream().allMatch(block -> block.count >= 0)
                        && differ(blocks.stream()
                                .flatMapToLong(block -> Arrays.stream(block.kept))
                                .toArray())
                ? blocks.stream().mapToLong(Hashes::count).sum()
                : 0;
    }

    private record Hashes(int count, long[] kept) {}

    private static boolean differ(long[] values) {
        Arrays.sort(values);
        return IntStream.range(1, values.length).allMatch(i -> values[i] != values[i - 1]);
    }

    /** A number's bits, mixed one to one. */
    static long scrambled(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
