package fmc.study.run;

import fmc.api.chain.Branch;
import fmc.api.chain.Encoder;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.ThermalEncoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user should know about how a branch's codes are used. */
final class CodeUsageNotes {
    /** A map whose border holds more of the rows than this, and more than its share of the codes, earns a note. */
    private static final double CROWDED_BORDER = 0.6;

    private CodeUsageNotes() {}

    static List<String> on(Pipeline pipeline, Map<String, Double> metrics) {
        return pipeline.branches().stream()
                .flatMap(branch -> Stream.of(
                                unused(branch, pipeline.encoder(), metrics), crowded(branch, pipeline, metrics))
                        .flatMap(Optional::stream)
                        .map(note -> branch.name().isEmpty() ? note : "in the branch " + branch.name() + ", " + note))
                .toList();
    }

    private static Optional<String> unused(Branch branch, Encoder encoder, Map<String, Double> metrics) {
        int size = branch.lattice().size();
        long unused = size - Math.round(metrics.getOrDefault(branch.qualify("codesUsed"), (double) size));
        // On a map or behind a noisy channel, unused codes are normal.
        return unused > 0 && !KeyFigures.isNoisy(branch)
                ? Optional.of(unused + " of the " + size + " codes are unused" + cause(branch, encoder, metrics))
                : Optional.empty();
    }

    private static String cause(Branch branch, Encoder encoder, Map<String, Double> metrics) {
        if (encoder instanceof ThermalEncoder thermal && !thermal.lacksTemperature()) {
            return ": they are never the likeliest. Soft codes stay together while beta is below about 1 / (2 x the largest variance); raise it, anneal it, or leave it out";
        }
        if (Objects.equals(metrics.get("meanSquaredError"), 0.0)) {
            return "; the data has fewer distinct rows than that";
        }
        // The error is that of all the branches together, so it cannot tell whether one of them fits its rows exactly.
        return branch.name().isEmpty()
                ? "; more epochs may bring them in"
                : "; more epochs may bring them in, unless the branch sees fewer distinct rows than that";
    }

    private static Optional<String> crowded(Branch branch, Pipeline pipeline, Map<String, Double> metrics) {
        Lattice lattice = branch.lattice();
        double border = metrics.getOrDefault(branch.qualify("borderShare"), 0.0);
        boolean crowded = border > CROWDED_BORDER
                && pipeline.encodesThroughKernels()
                && border * lattice.size()
                        > 1.25
                                * (double) IntStream.range(0, lattice.size())
                                        .filter(lattice::onBorder)
                                        .count();
        return crowded
                ? Optional.of(Math.round(100 * border)
                        + "% of the rows are on the map's border, where a narrower kernel makes codes cheaper; "
                        + "that is the least distortion, but \"wrap\" or the encoder \"nearest\" spreads them out")
                : Optional.empty();
    }
}
