package fmc.ingest.sources;

import fmc.api.InputException;
import fmc.api.MatrixFile;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ForwardingSheet;
import fmc.formats.sheet.PartSheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A file with no rows, among others that have some. It takes the columns of the first of those. */
final class EmptySheet extends ForwardingSheet {
    private final Sheet other;
    private final String place;

    private EmptySheet(Sheet other, String place) {
        super(other);
        this.other = other;
        this.place = place;
    }

    /** A sheet for each source. An empty file is refused only if all are empty. */
    static List<Sheet> openAll(List<Source> sources, Function<Source, Sheet> opening) {
        List<Sheet> filled = new ArrayList<>();
        Map<Integer, String> empty = new TreeMap<>();
        for (int s = 0; s < sources.size(); s++) {
            try {
                filled.add(opening.apply(sources.get(s)));
            } catch (InputException e) {
                if (!Limits.saysEmpty(e) || empty.size() == sources.size() - 1) {
                    throw e;
                }
                empty.put(s, e.place());
            }
        }
        List<Sheet> sheets = new ArrayList<>(PartSheet.complete(filled));
        Sheet first = sheets.get(0);
        empty.forEach((index, place) -> sheets.add(index, new EmptySheet(first, place)));
        return sheets;
    }

    @Override
    public List<String> notes() {
        return List.of(place + " has no rows");
    }

    @Override
    public Optional<MatrixFile> spillover() {
        return other.spillover();
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return Feed.joined(List.of());
    }
}
