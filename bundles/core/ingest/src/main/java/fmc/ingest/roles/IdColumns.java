package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.formats.cells.Cells;
import fmc.formats.files.Limits;
import fmc.ingest.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a column's name and cells say about its being an id. */
final class IdColumns {
    private static final Pattern NAME = Pattern.compile(
            "(?i:ids?|key|index|idx|uuid|row[ ._-]?(id|names?|num|number)|unnamed: 0|id[ ._-].*|.*[ ._-]id|(sample|patient|subject|user|customer|record|case|cell)id)|.*[a-z](Id|ID)");
    private static final Pattern HINT = Pattern.compile(
            "(?i:(u?subj(ect)?|pat(ient)?|participant|person|donor|animal|cust(omer)?|client|user|member|employee|student|account"
                    + "|sample|specimen|record|case|order|invoice|serial|barcode|accession|mrn|seqn)[ ._-]?(id|no|nr|num|number|code|key|#)?"
                    + "|.*[ ._-](no|nr|num|number|code|key|#))\\.?|.*[a-z](No|Nr|Num|Number|Code|Key)|[A-Z]+ID|[a-z]id");
    private static final Pattern POSITION =
            Pattern.compile("(?i)index|idx|row.*|unnamed: 0|x0|\\.{3}1|__index_level_0__");
    private static final Pattern WHOLE = Pattern.compile("\\d+(\\.0*)?");

    private static final int MOST_COMPARED = 1 << 19;

    private IdColumns() {}

    /** Whether the name alone makes it an id. */
    static boolean isNamed(String name) {
        return NAME.matcher(name).matches();
    }

    /** Whether an id's name is also that of a measurement, such as a price index. */
    static boolean mayBeQuantity(String name) {
        return name.equalsIgnoreCase("index") || name.equalsIgnoreCase("idx");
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
                        * countDistinct(rows, List.of(block -> {
                            List<String> cells = Arrays.stream(Table.text(block, column))
                                    .filter(cell -> !Cells.isMissing(cell))
                                    .toList();
                            return cells.stream().allMatch(IdColumns::isWhole)
                                    ? Optional.of(cells.stream()
                                            .mapToLong(cell -> cell.chars()
                                                    .asLongStream()
                                                    .reduce(0, (hash, digit) -> scrambled(hash + digit)))
                                            .toArray())
                                    : Optional.empty();
                        }))[0]
                > rows.rows();
    }

    /** Those of some columns of numbers that hold whole numbers which never repeat. */
    static List<Integer> distinct(Dataset rows, List<Integer> columns) {
        Block first = rows.blocks().get(0);
        List<Integer> whole =
                columns.stream().filter(c -> first.get(0, c) % 1 == 0).toList();
        long[] counts =
                countDistinct(rows, whole.stream().map(IdColumns::hashesOf).toList());
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .mapToObj(whole::get)
                .toList();
    }

    private static BlockFunction<Optional<long[]>> hashesOf(int column) {
        return block -> {
            long[] hashes = new long[block.rows()];
            for (int r = 0; r < hashes.length; r++) {
                if (block.get(r, column) % 1 != 0) {
                    return Optional.empty();
                }
                hashes[r] = scrambled(Double.doubleToLongBits(block.get(r, column) + 0.0));
            }
            return Optional.of(hashes);
        };
    }

    /**
     * How many hashes the blocks give for each column, in one pass; 0 if one gives none, or if two are the same. To bound
     * the memory, a large table is checked only for repeats within a block or among the hashes that end in a few zeros.
     */
    private static long[] countDistinct(Dataset rows, List<BlockFunction<Optional<long[]>>> columns) {
        long[] counts = new long[columns.size()];
        // Nearly every column fails in its first block.
        int[] open = IntStream.range(0, counts.length)
                .filter(c -> columns.get(c)
                        .apply(rows.blocks().get(0))
                        .filter(IdColumns::differ)
                        .isPresent())
                .toArray();
        if (open.length == 0) {
            return counts;
        }
        long mask = Long.highestOneBit(1 + rows.rows() * open.length / MOST_COMPARED) - 1;
        List<LongStream.Builder> kept =
                Stream.generate(LongStream::builder).limit(open.length).toList();
        rows.<List<Hashes>>inOrder(
                block -> IntStream.of(open)
                        .mapToObj(c -> Hashes.of(columns.get(c).apply(block), mask))
                        .toList(),
                found -> {
                    for (int i = 0; i < open.length; i++) {
                        counts[open[i]] += found.get(i).count;
                        Arrays.stream(found.get(i).kept).forEach(kept.get(i));
                    }
                });
        for (int i = 0; i < open.length; i++) {
            counts[open[i]] = counts[open[i]] > 0 && differ(kept.get(i).build().toArray()) ? counts[open[i]] : 0;
        }
        return counts;
    }

    /** One block's hashes. If it fails, its count is below zero by more than any table has rows. */
    private record Hashes(long count, long[] kept) {
        static Hashes of(Optional<long[]> hashes, long mask) {
            return hashes.filter(IdColumns::differ)
                    .map(all -> new Hashes(
                            all.length,
                            Arrays.stream(all)
                                    .filter(hash -> (hash & mask) == 0)
                                    .toArray()))
                    .orElseGet(() -> new Hashes(-Limits.ROWS, new long[0]));
        }
    }

    private static boolean differ(long[] values) {
        Arrays.sort(values);
        return IntStream.range(1, values.length).allMatch(i -> values[i] != values[i - 1]);
    }

    /** A number's bits, mixed one to one. */
    static long scrambled(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
