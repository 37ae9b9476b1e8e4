package fmc.study.plan;

import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.run.Outcome;
import fmc.config.binding.NumberShorthand;
import fmc.config.json.Spelling;
import fmc.formats.cells.Cells;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that an experiment expects of a metric. */
public record Claim(
        @Param(value = "What is claimed, in words", otherwise = "\"\"")
        String claim,

        @Param("The metric to test") String metric,

        @Param(value = "The variant that it is about; left out, every one", otherwise = "null") @Nullable
        String variant,

        @Param(value = "The value that it must be near: " + Claim.SIDE, otherwise = "null") @Nullable
        Side near,

        @Param(value = "How near: " + Claim.SIDE, otherwise = "null") @Nullable
        Side within,

        @Param(value = "Its least value: " + Claim.SIDE, otherwise = "null") @Nullable
        Side atLeast,

        @Param(value = "Its greatest value: " + Claim.SIDE, otherwise = "null") @Nullable
        Side atMost) {
    static final String SIDE = "a number, or a multiple of another metric or variant";

    /** The other side of a comparison. */
    public record Side(
            @Param(value = "Its metric; left out, the claim's", otherwise = "null") @Nullable
            String metric,

            @Param(value = "Its variant; left out, the claim's", otherwise = "null") @Nullable
            String variant,

            @Param(value = "What to multiply it by", otherwise = "1")
            double times)
            implements NumberShorthand {
        boolean isNumber() {
            return metric == null && variant == null;
        }
    }

    public Claim {
        if ((near == null) != (within == null)) {
            throw new InputException("give \"near\" and \"within\" together");
        }
        if (near == null && atLeast == null && atMost == null) {
            throw new InputException("tests nothing; add \"near\" and \"within\", \"atLeast\" or \"atMost\"");
        }
    }

    void check(String path, Set<String> variants) {
        List<String> named = variants.stream().filter(name -> !name.isEmpty()).toList();
        Stream.concat(
                        Stream.ofNullable(variant),
                        Stream.of(near, within, atLeast, atMost)
                                .filter(Objects::nonNull)
                                .map(Side::variant))
                .filter(name -> name != null && !named.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new InputException(path, Spelling.unknown("variant", name, named));
                });
    }

    /** Tests one run, given the metrics of each variant at its point of the sweep. A missing metric fails. */
    Outcome.Verdict judge(Trial trial, Map<String, Map<String, Double>> metrics) {
        List<String> expected = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        ToDoubleFunction<Side> value =
                side -> side.isNumber() ? side.times() : side.times() * measured(side, trial, metrics, faults);
        double measured = value.applyAsDouble(new Side(metric, null, 1));
        boolean holds = true;
        double least = Double.NEGATIVE_INFINITY;
        double greatest = Double.POSITIVE_INFINITY;
        if (near != null && within != null) {
            double centre = value.applyAsDouble(near);
            double tolerance = value.applyAsDouble(within);
            holds = Math.abs(measured - centre) <= tolerance;
            least = centre - tolerance;
            greatest = centre + tolerance;
            expected.add(words(near, centre) + " within " + words(within, tolerance));
        }
        if (atLeast != null) {
            double bound = value.applyAsDouble(atLeast);
            holds &= measured >= bound;
            least = Math.max(least, bound);
            expected.add("at least " + words(atLeast, bound));
        }
        if (atMost != null) {
            double bound = value.applyAsDouble(atMost);
            holds &= measured <= bound;
            greatest = Math.min(greatest, bound);
            expected.add("at most " + words(atMost, bound));
        }
        List<Outcome.Reference> references = Stream.of(near, atLeast, atMost)
                .filter(Objects::nonNull)
                .filter(side -> !side.isNumber())
                .map(side -> new Outcome.Reference(
                        Objects.requireNonNullElse(side.metric(), metric),
                        Objects.requireNonNullElse(side.variant(), ""),
                        measured(side, trial, metrics, faults)))
                .distinct()
                .toList();
        String words = String.join(" and ", expected) + (faults.isEmpty() ? "" : " (" + faults.get(0) + ")");
        return new Outcome.Verdict(
                claim.isEmpty() ? metric : claim,
                trial.name(),
                metric,
                words,
                measured,
                holds,
                new Outcome.Target(least, greatest, references));
    }

    private double measured(Side side, Trial trial, Map<String, Map<String, Double>> metrics, List<String> faults) {
        Map<String, Double> run =
                metrics.getOrDefault(Objects.requireNonNullElse(side.variant(), trial.variant()), Map.of());
        String name = Objects.requireNonNullElse(side.metric(), metric);
        if (!run.containsKey(name)) {
            faults.add(Spelling.unknown("metric", name, run.keySet()));
        }
        return run.getOrDefault(name, Double.NaN);
    }

    private String words(Side side, double value) {
        String number =
                Cells.of(Double.isFinite(value) ? new BigDecimal(value, new MathContext(7)).doubleValue() : value);
        if (side.isNumber()) {
            return number;
        }
        return number + " (" + (side.times() == 1 ? "" : Cells.of(side.times()) + " x ")
                + Objects.requireNonNullElse(side.metric(), metric)
                + (side.variant() == null ? "" : " of " + side.variant()) + ")";
    }
}
