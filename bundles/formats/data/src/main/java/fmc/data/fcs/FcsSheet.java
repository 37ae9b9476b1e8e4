package fmc.data.fcs;

import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Block;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.CompensatedNames;
import fmc.formats.sheet.SheetColumns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one data set. */
final class FcsSheet extends ArraySheet {
    private static final List<String> SPILLOVER_KEYS = List.of("$SPILLOVER", "SPILL", "$SPILL", "SPILLOVER");

    private final DataFile file;
    private final Keywords keywords;
    private final List<FcsChannel> parameters;
    private final Map<String, String> markers = new LinkedHashMap<>();
    private final Map<FcsChannel, double[]> tables = new ConcurrentHashMap<>();
    private final ByteOrder order;
    private final long start;
    private final long events;
    private final int eventBytes;

    private FcsSheet(
            DataFile file,
            Keywords keywords,
            List<FcsChannel> parameters,
            DataSegment extent,
            long events,
            int eventBytes) {
        super(
                file.toString(),
                events,
                new SheetColumns(parameters.stream().map(FcsChannel::name).toList(), true, roles(parameters)));
        this.file = file;
        this.keywords = keywords;
        this.parameters = parameters;
        this.events = events;
        this.eventBytes = eventBytes;
        for (int c = 0; c < parameters.size(); c++) {
            String marker = parameters.get(c).marker();
            // Some writers repeat the channel's name where it has no marker.
            if (!marker.isEmpty() && !marker.equalsIgnoreCase(parameters.get(c).name())) {
                markers.put(heading.names().get(c), marker);
            }
        }
        start = extent.start();
        order = keywords.byteOrder();
        file.require((double) (start + events * eventBytes));
        if (extent.length() + 1 < events * eventBytes) {
            throw keywords.damaged(
                    "$TOT promises " + events + " events, but its offsets hold " + extent.length() / eventBytes);
        }
    }

    /** A channel whose compensated copy is in the file too is auxiliary. */
    private static List<ColumnRole> roles(List<FcsChannel> parameters) {
        Instrument instrument = Instrument.of(parameters);
        Set<String> copied = parameters.stream()
                .flatMap(channel -> CompensatedNames.original(channel.name()).stream())
                .collect(Collectors.toSet());
        return parameters.stream()
                .map(channel -> instrument.measures(channel) && !copied.contains(channel.name())
                        ? ColumnRole.NUMBER
                        : ColumnRole.AUXILIARY)
                .toList();
    }

    static FcsSheet of(DataFile file, Keywords keywords, boolean linearise, Fcs.@Nullable Offsets offsets) {
        if (!keywords.text("$MODE").matches("[Ll]?")
                || !keywords.text("$DATATYPE").matches("[IFDifd]")) {
            throw file.fault(
                    "does not hold a list of binary events ($MODE L; $DATATYPE I, F or D); export it as FCS 3.1");
        }
        List<FcsChannel> parameters = FcsChannel.all(file, keywords, linearise);
        int eventBytes = parameters.stream().mapToInt(FcsChannel::bytes).sum();
        if (keywords.whole("$TOT", 1) == 0) {
            boolean filled = Stream.of(keywords.eventsByHeader(), keywords.eventsByText())
                    .anyMatch(events -> keywords.canHold(events) && events.length() > Math.max(2, eventBytes - 1));
            throw filled ? keywords.damaged("$TOT is 0, but it holds events") : Limits.empty(file.toString());
        }
        DataSegment extent = DataSegment.of(file, keywords, eventBytes, offsets);
        if (extent.length() < 1) {
            throw keywords.damaged("its events end before they start");
        }
        long events = keywords.whole("$TOT", extent.length() / eventBytes);
        return new FcsSheet(file, keywords, parameters, extent, events, eventBytes);
    }

    long events() {
        return events;
    }

    /** Some events as the file stores them. */
    ByteBuffer stored(long first, int count) {
        return file.bytes(start + first * eventBytes, count * eventBytes).order(order);
    }

    @Override
    protected Block block(long first, int count) {
        ByteBuffer events = stored(first, count);
        int width = parameters.size();
        if (parameters.stream().allMatch(FcsChannel::isBareFloat)) {
            float[] floats = new float[count * width];
            events.asFloatBuffer().get(floats);
            return Block.of(first, count, width, floats);
        }
        double[] values = new double[count * width];
        boolean narrow = true;
        for (int c = 0, offset = 0; c < width; c++) {
            FcsChannel parameter = parameters.get(c);
            double[] table = tables.computeIfAbsent(parameter, FcsChannel::table);
            for (int r = 0; r < count; r++) {
                int at = r * eventBytes + offset;
                values[r * width + c] =
                        table.length == 0 ? parameter.value(events, at) : table[(int) parameter.integer(events, at)];
            }
            offset += parameter.bytes();
            narrow &= parameter.fitsFloat();
        }
        return narrow
                ? Block.of(first, count, 0, new float[0]).withValues(width, values)
                : Block.of(first, count, width, values);
    }

    @Override
    public Map<String, String> markers() {
        return markers;
    }

    @Override
    public OptionalInt cofactor() {
        return OptionalInt.of(Instrument.of(parameters).cofactor);
    }

    /** The markers that name one channel only, with their metals or without, and the names that compensated channels had. */
    @Override
    public Map<String, Integer> aliases() {
        Instrument instrument = Instrument.of(parameters);
        Map<String, Set<Integer>> carriers = new LinkedHashMap<>();
        markers.forEach((channel, marker) -> Stream.of(marker, instrument.antigen(marker))
                .forEach(alias -> carriers.computeIfAbsent(alias, unseen -> new HashSet<>())
                        .add(names().indexOf(channel))));
        Map<String, Integer> aliases = new LinkedHashMap<>();
        for (int c = 0; c < parameters.size(); c++) {
            String original = CompensatedNames.original(names().get(c)).orElse("");
            if (!original.isEmpty() && !names().contains(original)) {
                aliases.put(original, c);
            }
        }
        carriers.forEach((alias, channels) -> {
            if (channels.size() > 1) {
                channels.removeIf(this::isAuxiliary);
            }
            if (channels.size() == 1) {
                aliases.put(alias, channels.iterator().next());
            }
        });
        return aliases;
    }

    /**
     * The keyword holds a count n, then n channels, then n × n numbers, which some writers leave out. With fewer rows of
     * n numbers it is an unmixing, whose signals take the places of the first channels.
     */
    @Override
    public Optional<MatrixFile> spillover() {
        String key = SPILLOVER_KEYS.stream()
                .filter(known -> !keywords.text(known).isEmpty())
                .findFirst()
                .orElse("");
        List<String> parts = Arrays.stream(keywords.text(key).split(",", -1))
                .map(String::strip)
                .toList();
        int size = parts.get(0).matches("\\d{1,4}") ? Integer.parseInt(parts.get(0)) : -1;
        if (key.isEmpty() || size == 0 || parts.size() == 1 + size) {
            refuseComp();
            return Optional.empty();
        }
        int numbers = parts.size() - 1 - size;
        if (size < 0 || numbers < 0 || numbers % size != 0 || numbers > size * size) {
            throw keywords.damaged(key + " is not a matrix with a column for each of its channels");
        }
        double[] values = parts.stream()
                .skip(1L + size)
                .mapToDouble(part -> keywords.real(key, part))
                .toArray();
        List<String> channels =
                parts.subList(1, 1 + size).stream().map(this::channel).toList();
        int rows = numbers / size;
        return Optional.of(new MatrixFile(
                channels, new Matrix(rows, size, values), rows < size ? channels.subList(0, rows) : List.of()));
    }

    /**
     * FCS 3.0 defines $COMP as what the cytometer has already subtracted, in per cent. Some writers put a spillover
     * matrix there, which has yet to be undone. Only a matrix that mixes nothing means the same in both readings.
     */
    private void refuseComp() {
        String[] parts = keywords.text("$COMP").split("\\s*,\\s*", -1);
        int size = (int) Math.round(Math.sqrt(parts.length - 1));
        for (int at = 1; at < parts.length; at++) {
            if ((at - 1) % (size + 1) != 0 && Cells.isNumber(parts[at]) && Double.parseDouble(parts[at]) != 0) {
                throw file.fault("has a $COMP matrix, which does not say whether it has been applied; set"
                        + " \"transforms\" to \"asinh\" alone if it has, or else put"
                        + " {\"type\": \"compensate\", \"path\": \"spillover.csv\"} first");
            }
        }
    }

    /** Some writers give a channel's number in place of its name. */
    private String channel(String given) {
        int number = !names().contains(given) && given.matches("\\d{1,4}") ? Integer.parseInt(given) : 0;
        return number >= 1 && number <= names().size() ? names().get(number - 1) : given;
    }
}
