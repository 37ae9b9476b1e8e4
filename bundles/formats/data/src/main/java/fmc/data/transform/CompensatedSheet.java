package fmc.data.transform;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.formats.sheet.ForwardingSheet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A file's table with true signals in place of the observed ones. Detectors that give no signal of their own are auxiliary. */
final class CompensatedSheet extends ForwardingSheet {
    private final Sheet file;
    private final Unmixing unmixing;
    private final List<String> names;

    CompensatedSheet(Sheet file, Unmixing unmixing) {
        super(file);
        this.file = file;
        this.unmixing = unmixing;
        names = Stream.concat(file.names().stream(), unmixing.added().stream()).toList();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean isText(int column) {
        return column < file.names().size() && file.isText(column);
    }

    @Override
    public boolean isAuxiliary(int column) {
        return column < file.names().size()
                && (file.isAuxiliary(column)
                        || (unmixing.detectors().contains(column)
                                && !unmixing.signals().contains(column)));
    }

    @Override
    public List<String> notes() {
        return Stream.concat(file.notes().stream(), unmixing.notes().stream()).toList();
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        List<Integer> detectors = unmixing.detectors();
        List<Integer> needed = Stream.concat(
                        detectors.stream(),
                        Arrays.stream(numbers)
                                .filter(c -> c < file.names().size())
                                .boxed())
                .distinct()
                .toList();
        // A gap spreads only to the channels that it spills into.
        Matrix shares = new Matrix(numbers.length, needed.size());
        for (int c = 0; c < numbers.length; c++) {
            int signal = unmixing.signals().indexOf(numbers[c]);
            if (signal < 0) {
                shares.set(c, needed.indexOf(numbers[c]), 1);
            }
            for (int from = 0; signal >= 0 && from < detectors.size(); from++) {
                shares.set(c, from, unmixing.weights().get(from, signal));
            }
        }
        LinearCombinations sums = new LinearCombinations(shares);
        BlockMapping mapping =
                new BlockMapping(Arrays.stream(numbers).mapToObj(names::get).toList()) {
                    @Override
                    double[] values(Block block) {
                        return sums.of(block, (column, index) -> {});
                    }
                };
        return file.feed(needed.stream().mapToInt(Integer::intValue).toArray(), texts, weight)
                .map(mapping::apply);
    }
}
