package fmc.data.fcs;

import fmc.formats.files.DataFile;
import fmc.formats.sheet.ColumnNames;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An FCS file's own events and keywords. The events are copied byte for byte, unless their channels differ in type, which
 * only FCS 3.2 allows. Those become float64. Channels that an earlier {@code encode} added are left out.
 */
final class CopiedEvents implements InputEvents {
    private final Keywords keywords;
    private final List<FcsChannel> channels;
    private final int storedWidth;
    private final int storedChannels;
    private final boolean mixed;
    private final EventType type;

    /** Null if there are no events. */
    private final @Nullable FcsSheet sheet;

    /** {@code greatest} is the greatest whole number that an added channel must hold. */
    CopiedEvents(Fcs source, long greatest) {
        DataFile file = new DataFile(source.path());
        keywords = source.keywords(file);
        List<FcsChannel> all = FcsChannel.all(file, keywords, true);
        storedChannels = all.size();
        storedWidth = all.stream().mapToInt(FcsChannel::bytes).sum();
        channels = all.subList(0, all.size() - earlierChannels(all));
        sheet = keywords.whole("$TOT", 1) == 0 ? null : FcsSheet.of(file, keywords, false, source.offsets());
        int widest = channels.stream().mapToInt(FcsChannel::bytes).max().orElseThrow();
        boolean integers = channels.stream().allMatch(channel -> channel.mask() != 0);
        mixed = !integers && channels.stream().anyMatch(channel -> channel.mask() != 0 || channel.bytes() != widest);
        type = integers
                ? new EventType('I', Math.max(widest, greatest < 1 << Short.SIZE ? 2 : 4), keywords.byteOrder())
                : EventType.real(mixed || widest == Double.BYTES ? Double.MAX_VALUE : 0, keywords.byteOrder());
    }

    /** How many of the last channels are still those that the keyword lists. */
    private int earlierChannels(List<FcsChannel> all) {
        List<String> listed = List.of(keywords.text(FcsWriter.ADDED).split(",", -1));
        List<String> names = all.stream().map(FcsChannel::name).toList();
        return listed.size() < all.size()
                        && names.subList(all.size() - listed.size(), all.size()).equals(listed)
                ? listed.size()
                : 0;
    }

    @Override
    public List<String> names() {
        return ColumnNames.distinct(channels.stream().map(FcsChannel::name).toList());
    }

    @Override
    public long count() {
        return sheet == null ? 0 : sheet.events();
    }

    @Override
    public int width() {
        return mixed
                ? Double.BYTES * channels.size()
                : channels.stream().mapToInt(FcsChannel::bytes).sum();
    }

    @Override
    public EventType type() {
        return type;
    }

    @Override
    public void describe(FcsText text) {
        keywords.verbatim().forEach(text::put);
        text.remove("\\$P\\d+DATATYPE");
        for (int number = channels.size() + 1; number <= storedChannels; number++) {
            text.remove("\\$P" + number + "\\D.*");
        }
        List<String> names = names();
        for (int c = 0; c < channels.size(); c++) {
            String key = "$P" + (c + 1);
            if (!keywords.text(key + "N").equals(names.get(c))) {
                text.put(key + "N", names.get(c));
            }
            describe(text, key, channels.get(c));
        }
        if (!keywords.text("$ORIGINALITY").equalsIgnoreCase("DataModified")) {
            text.put("$ORIGINALITY", "Appended");
        }
    }

    /** FCS 3.1 wants $PnE and $PnR for every channel, a floor above zero, and no logarithms in floating point. */
    private void describe(FcsText text, String key, FcsChannel channel) {
        boolean logarithmic = channel.decades() > 0;
        String amplifier = keywords.text(key + "E");
        if (logarithmic && !mixed) {
            text.put(key + "E", amplifier.replaceFirst(",[\\s0.]*$", ",1"));
        } else if (!amplifier.matches("[0.]+,[0.]+")) {
            text.put(key + "E", "0,0");
        }
        if (mixed) {
            text.put(key + "B", Double.SIZE);
        }
        if (mixed && logarithmic) {
            text.put(key + "R", Math.round(channel.floor() * StrictMath.pow(10, channel.decades())));
            text.remove(Pattern.quote(key + "G"));
        } else if (keywords.text(key + "R").isEmpty()) {
            text.put(key + "R", 1 << 18);
        }
    }

    @Override
    public ByteBuffer events(long first, int count) {
        ByteBuffer stored = Objects.requireNonNull(sheet).stored(first, count);
        int width = width();
        if (!mixed && width == storedWidth) {
            return stored;
        }
        ByteBuffer events = type.buffer(count * width);
        for (int start = 0; start < count * storedWidth; start += storedWidth) {
            if (mixed) {
                convert(stored, start, events);
            } else {
                events.put(stored.slice(start, width));
            }
        }
        return events;
    }

    /** A gain stays in its keyword, and a logarithm is undone. */
    private void convert(ByteBuffer stored, int start, ByteBuffer events) {
        int at = start;
        for (FcsChannel channel : channels) {
            events.putDouble(channel.decades() > 0 ? channel.value(stored, at) : channel.stored(stored, at));
            at += channel.bytes();
        }
    }

    @Override
    public byte[] analysis() {
        return keywords.analysis();
    }
}
