package fmc.compute.simd;

/**
 * The loops that rank codes in float32 and in small integers. Their last bits depend on the width of a vector, so they give
 * only bounds. Callers check the arrays' lengths, and no row is narrower than {@link #lanes} unless a loop takes runs.
 */
public interface RankingLoops {
    /** The codes in a run of {@link #score}, and the rows in a tile of {@link #rankTile}. */
    int RUN = 32;

    /** {@link #score} takes rows this many at a time. With two vectors of codes, their sums fill the registers of AVX2. */
    int PANEL = 6;

    /** {@link #dots} takes pairs, and {@link #rankTile} codes, this many at a time. */
    int BATCH = 4;

    /** Inner products are summed this many columns at a time, which keeps their rounding small on wide rows. */
    int SEGMENT = 64;

    /** The most codes that {@link #rankTile} takes. */
    int TILE_CODES = 256;

    /** The greatest bound that {@link #storeBounds} keeps. */
    int MOST_UNITS = 127;

    /** The half-widths of a box around each group of codes, and their float32 slack. */
    record DiscSizes(int places, float[] sizes, float rounding) {
        public static final int AXES = 3;
    }

    /** The bits of a key that are left for its score, beside one of so many places. */
    static int mask(int places) {
        return -Integer.highestOneBit(2 * places - 1);
    }

    /** How many float32 numbers the loops take at once. */
    int lanes();

    /**
     * The scores b + x·m of the panel of rows from {@code list[at]} on, against some codes.
     *
     * @param rows x, row-major
     * @param runs per run, m column by column and then b, each for {@link #RUN} codes
     * @param first the first code to score, and {@code end} the one after the last; both start a run
     * @param scores takes code k's for the panel's row i at {@code to + i * stride + k}
     */
    void score(
            float[] rows,
            int width,
            int[] list,
            int at,
            float[] runs,
            int first,
            int end,
            float[] scores,
            int to,
            int stride);

    /**
     * The inner products of a stretch of a sparse row's entries with every code.
     *
     * @param table for each column, a number for each place of {@code products}, whose length is a multiple of {@link #lanes}
     */
    void sparseScore(float[] values, int[] columns, int from, int to, float[] table, float[] products);

    /** The inner products of pairs of rows from two tables. Both lists are read up to a multiple of {@link #BATCH}. */
    void dots(float[] left, float[] right, int width, int[] lefts, int[] rights, int count, float[] products);

    /** to += scale · from, over a run of each. */
    void addScaled(float scale, float[] from, int fromAt, float[] to, int toAt, int length);

    /**
     * For each of the first rows of scores, the place of one that is the least but for its last few bits, and a lower bound
     * on all the others. Scores above the level count as the level.
     */
    void nearLeast(float[] scores, int rows, int stride, int count, float level, int[] places, double[] others);

    /** Lists the places of the scores below a limit, in no order, and counts them. {@code words} is room to work in. */
    int below(float[] scores, int at, int count, float limit, int[] words, int[] places);

    /** The sum of (x − centre)² over a stretch of columns. It may count a few of them twice, or some just before them. */
    float squares(float[] rows, int start, float[] centre, int from, int to);

    /**
     * Rounds scale · (x − centre) to 16-bit integers, two in each int: the row's first half in the low bits, and its last
     * half in the high. An odd row's middle value is in both. Returns no less than the sum of the squared errors.
     */
    float quantise(float[] rows, int start, float[] centre, float scale, int[] into, int at);

    /**
     * As {@link #score} with no b, for a panel of {@link #quantise}d rows that follow each other, and a stretch of their
     * ints. The low halves and the high halves are summed apart, and each sum must fit in 16 bits. The runs and the sums
     * have two shorts in place of each int, the low half first.
     */
    void integerScore(
            int[] rows,
            int row,
            int width,
            int from,
            int to,
            short[] runs,
            int first,
            int end,
            short[] sums,
            int stride);

    /** scores = bases + units · (factor · (both halves of the sums) − shift), over the places that have a unit. */
    void addIntegerScores(
            short[] sums, int at, float factor, float shift, float[] units, float[] bases, int baseAt, float[] scores);

    /** The ints that {@link #halve} makes of a row. */
    static int halvedWidth(int width, int lanes) {
        return (width + 2 * lanes - 1) / (2 * lanes) * lanes;
    }

    /**
     * Packs a row into half the room, with about seven good bits a value, and returns the sum of their squared errors. An int
     * read as a float32 is one value, and with its low half shifted up it is another.
     */
    float halve(float[] rows, int row, int width, int[] into);

    /** The inner products of one row with the first {@link #halve}d codes of a list, which is read as in {@link #dots}. */
    void halvedDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products);

    /**
     * Stores scale · √(score + shift) − base, rounded and kept between 0 and {@link #MOST_UNITS}, in a byte for each score. Four
     * vectors of scores share one vector of ints, the first in the low bytes.
     */
    void storeBounds(float[] scores, int at, float shift, float scale, int base, int[] bounds, int to, int length);

    /** Lowers stored bounds by steps that are laid out alike, to no less than 0. Then it lists those up to a limit, as {@link #below}. */
    int lowerBounds(int[] bounds, int at, int[] steps, int limit, int[] words, int[] places);

    /**
     * The two least keys in each of the first rows of scores, side by side. A key is the bits of a score plus its row's
     * offset, with its column in those outside the mask, so that integer minima do all the work.
     */
    void least(float[] scores, float[] offsets, int rows, int codes, int mask, int[] keys);

    /**
     * Lower bounds on the squared distances from some rows to each disc, and the place of each row's least.
     *
     * @param scores those of the rows against the discs' runs, from the row {@code from} on
     * @param bounds row-major, with a column for each of the discs' places
     */
    void bound(float[] scores, float[] offsets, int from, int to, DiscSizes discs, float[] bounds, int[] homes);

    /** For a stretch of a list of rows, a word per 32 columns of bounds, with a bit for each below (reach + pad)². */
    void within(float[] bounds, int[] list, int from, int to, float[] reaches, float[] pads, int[] words);

    /**
     * The same scores and keys for few, narrow codes, with the rows in the lanes: the three least of a tile's rows.
     *
     * @param tile x column by column and then the offsets, a stride apart, each with {@link #RUN} rows from {@code at} on
     * @param batches per batch, m column by column and then b, each for {@link #BATCH} codes
     * @param codes a multiple of that, whose {@link #mask} the keys have
     * @param keys the tile's least keys, then its second least, then its third
     */
    void rankTile(float[] tile, int at, int stride, int width, float[] batches, int codes, int[] keys);
}
