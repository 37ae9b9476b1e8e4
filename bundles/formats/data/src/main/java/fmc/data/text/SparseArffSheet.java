package fmc.data.text;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.formats.cells.Notation;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import fmc.formats.sparse.SparseSheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** An ARFF file whose rows are all sparse. A column that a row leaves out is 0 there or, if it is nominal, has its first value. */
final class SparseArffSheet extends SparseSheet {
    private final TextFile text;
    private final List<String> zeros;
    private final Notation notation;

    /** {@code zeros} has what each attribute is in a row that leaves it out. A column after those is the rows' weight. */
    SparseArffSheet(TextFile text, SheetColumns heading, List<String> zeros, Notation notation) {
        super(text.file().toString(), heading, notation);
        this.text = text;
        this.zeros = zeros;
        this.notation = notation;
    }

    @Override
    protected void read(RequestedColumns wanted, Runner runner, Consumer<Block> runs) {
        // These columns go as text: their spelling is wanted, or they are not 0 where they are left out.
        Map<Integer, List<String>> spelled = new HashMap<>();
        IntStream.range(0, heading.width())
                .filter(c -> wanted.wantsText(c) || (wanted.wantsNumber(c) && !zero(c).equals("0")))
                .forEach(c -> spelled.put(c, new ArrayList<>()));
        SparseMatrix.Builder block = new SparseMatrix.Builder(heading.width());
        text.lines(lines -> {
            Arff.attributes(lines);
            long done = 0;
            for (String line = lines.next('%'); line != null; ) {
                Map<Integer, String> cells = cells(new ArffWords(line, lines));
                spelled.forEach((column, own) -> own.add(cells.getOrDefault(column, zero(column))));
                cells.forEach((column, cell) -> {
                    if (wanted.wantsNumber(column) && !spelled.containsKey(column)) {
                        block.add(column, number(cell, column, lines));
                    }
                });
                block.endRow();
                line = lines.next('%');
                if (line == null || block.rows() == Block.ROWS) {
                    Block run = Block.of(done, block.build(false)).withTexts(take(spelled));
                    done += run.rows();
                    runs.accept(run);
                }
            }
            return done;
        });
    }

    private String zero(int column) {
        return column < zeros.size() ? zeros.get(column) : "1";
    }

    private Map<Integer, String> cells(ArffWords words) {
        words.take('{');
        Map<Integer, String> cells = words.pairs(zeros.size());
        String weight = words.weight();
        if (heading.width() > zeros.size()) {
            cells.put(zeros.size(), weight);
        }
        return cells;
    }

    private double number(String cell, int column, LineReader lines) {
        try {
            return notation.parse(cell, column);
        } catch (InputException e) {
            throw new CellException(column, e.problem()).at(lines.place(), heading);
        }
    }

    private Map<String, String[]> take(Map<Integer, List<String>> spelled) {
        Map<String, String[]> texts = new HashMap<>();
        spelled.forEach((column, cells) -> {
            texts.put(names().get(column), cells.toArray(String[]::new));
            cells.clear();
        });
        return texts;
    }
}
