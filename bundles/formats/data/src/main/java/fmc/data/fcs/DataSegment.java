package fmc.data.fcs;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first and last byte of a data set's events in the file. Writers often make the last one too large by one. */
record DataSegment(long start, long end) {
    /**
     * Where the events are. The header and the keywords both say, and may disagree. The header has zeros where an
     * offset does not fit it.
     */
    static DataSegment of(DataFile file, Keywords keywords, int eventBytes, Fcs.@Nullable Offsets trusted) {
        DataSegment header = keywords.eventsByHeader();
        DataSegment text = keywords.eventsByText();
        List<DataSegment> stated =
                Stream.of(header, text).filter(keywords::canHold).toList();
        if (trusted != null) {
            stated = stated.stream()
                    .filter((trusted == Fcs.Offsets.HEADER ? header : text)::equals)
                    .toList();
        }
        if (stated.isEmpty()) {
            throw keywords.damaged("it does not say where its events are");
        }
        DataSegment first = stated.get(0);
        DataSegment last = stated.get(stated.size() - 1);
        if (first.start == last.start) {
            return new DataSegment(first.start, trusted == null ? Math.max(header.end, text.end) : first.end);
        }
        List<DataSegment> fitting = stated.stream()
                .filter(extent -> extent.fits(file, keywords, eventBytes))
                .toList();
        if (fitting.size() > 1) {
            fitting = fitting.stream()
                    .filter(extent -> extent.follows(file, keywords.textEnd()))
                    .toList();
        }
        if (fitting.size() != 1) {
            throw file.fault("has its events at byte " + header.start + " by its header, and at " + text.start
                    + " by $BEGINDATA; export it again, or set \"offsets\" to \"header\" or \"text\"");
        }
        return fitting.get(0);
    }

    long length() {
        return end - start + 1;
    }

    /** Whether it is as long as the events, and they end inside the file. */
    private boolean fits(DataFile file, Keywords keywords, int eventBytes) {
        long events = keywords.whole("$TOT", length() / eventBytes);
        double needed = (double) events * eventBytes;
        return events > 0
                && Math.abs((double) length() - needed) <= 1
                && (double) start + needed <= (double) file.size();
    }

    /** Whether nothing but padding lies between it and the keywords' last byte. */
    private boolean follows(DataFile file, long textEnd) {
        long gap = start - textEnd - 1;
        if (gap < 0 || gap > Limits.LINE) {
            return false;
        }
        ByteBuffer between = file.bytes(textEnd + 1, (int) gap);
        return IntStream.range(0, (int) gap).allMatch(at -> between.get(at) == ' ' || between.get(at) == 0);
    }
}
