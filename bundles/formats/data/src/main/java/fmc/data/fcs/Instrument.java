package fmc.data.fcs;

import java.util.List;
import java.util.regex.Pattern;

/** The kind of cytometer, as its channels show it. */
enum Instrument {
    /** Linear fluorescence, whose noise is of the order of a hundred. */
    FLOW(150),
    /** Logarithmic amplifiers, whose unstained cells lie in the first decade. */
    ANALOGUE(5),
    /** Counts of ions. */
    MASS(5);

    private static final Pattern ISOTOPE = Pattern.compile("\\(?[A-Z][a-z]?\\d{2,3}\\)?D[id]");
    private static final Pattern PULSE_SHAPE = Pattern.compile("(?i)center|offset|width|residual|cell_length");
    private static final Pattern METAL = Pattern.compile("^\\d{2,3}[A-Z][a-z]?_");

    final int cofactor;

    Instrument(int cofactor) {
        this.cofactor = cofactor;
    }

    static Instrument of(List<FcsChannel> channels) {
        if (channels.stream()
                .anyMatch(channel -> ISOTOPE.matcher(channel.name()).matches())) {
            return MASS;
        }
        return channels.stream().anyMatch(channel -> channel.decades() > 0) ? ANALOGUE : FLOW;
    }

    /** Whether a channel says something about the cell, and not about the clock or the ion cloud. */
    boolean measures(FcsChannel channel) {
        return !channel.bookkeeping()
                && !(this == MASS && PULSE_SHAPE.matcher(channel.name()).matches());
    }

    /** A marker without its metal: CD3 for 142Nd_CD3. */
    String antigen(String marker) {
        return this == MASS ? METAL.matcher(marker).replaceFirst("") : marker;
    }
}
