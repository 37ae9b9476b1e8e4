package fmc.study.run;

import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RadialKernel;
import fmc.model.labels.ClassLabels;
import fmc.model.labels.LabelAgreement;
import fmc.model.labels.LeaveOneOut;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The few of a run's metrics that matter for its kind of model, each with its meaning in words. */
final class KeyFigures {
    static final String CLUSTERS = "groups of codes";

    private static final String HELD_OUT = "holdout.";

    /** With more branches, each one's own figures are too many to be a summary. */
    private static final int MOST_BRANCHES = 3;

    private final Map<String, Double> metrics;
    private final Map<String, String> figures = new LinkedHashMap<>();

    private KeyFigures(Map<String, Double> metrics) {
        this.metrics = metrics;
    }

    /** The names of the scores that come from the experiment's own {@code metrics}, and not from the standard ones. */
    static List<String> asked(Map<String, Double> scores, Map<String, Double> standard) {
        Set<String> always = Set.of("rate", ClassLabels.ACCURACY, ClassLabels.COMMONEST);
        return scores.keySet().stream()
                .filter(name -> !standard.containsKey(name) && !always.contains(name))
                .toList();
    }

    static Map<String, String> of(Pipeline pipeline, Map<String, Double> metrics, List<String> asked) {
        KeyFigures key = new KeyFigures(metrics);
        key.errors(pipeline);
        if (pipeline.branches().size() <= MOST_BRANCHES) {
            pipeline.branches().forEach(key::codes);
        }
        key.add("blocks", "groups of interchangeable codes");
        key.add("clusters", CLUSTERS);
        key.add("suggestedClusters", "groups would suit the codes best");
        key.add(
                LabelAgreement.F_MEASURE,
                "how well each label matches a cluster of its own, on average; per-label.csv has each");
        key.add(LabelAgreement.RAND, "how well the clusters agree with the labels; 1 is fully, and 0 is by chance");
        key.accuracy("", LeaveOneOut.METRIC, "rows are predicted by the other rows' labels");
        key.accuracy(HELD_OUT, ClassLabels.ACCURACY, "held-out rows are predicted");
        asked.forEach(name -> key.add(name, "from the experiment's metrics"));
        return key.figures;
    }

    private void errors(Pipeline pipeline) {
        Branch first = pipeline.branches().get(0);
        if (pipeline.sharesColumns() && !pipeline.isCoupled()) {
            error("meanSquaredError", "the mean squared distance from a row to its decoded row");
            if (pipeline.branches().stream().anyMatch(KeyFigures::isNoisy)) {
                error("snr", "dB of signal to noise after the kernels");
                add("cleanSnr", "dB with a perfect channel");
            } else {
                add("snr", "dB of signal to noise");
            }
            add("rate", "bits a row");
        } else if (pipeline.branches().size() > 1 || pipeline.coupling() != null) {
            error("distortion", "twice the mean error of a received row, summed over the branches");
            add("foldedDistortion", "the mean error of a round trip through all the codes together");
            add("bound", "its upper bound, with each branch decoded alone");
        } else if (metrics.containsKey("multiSampleDistortion")) {
            error("multiSampleDistortion", "twice the mean error when several drawn codes are averaged");
            add("foldedDistortion", "the mean error of a round trip through one code");
        } else if (isMap(first, metrics)) {
            error("quantisationError", "the mean distance from a row to its nearest code");
        } else if (isNoisy(first)) {
            error("distortion", "twice the mean error after the channel");
            add("snr", "dB of signal to noise after the channel");
            add("cleanSnr", "dB with a perfect channel");
        } else {
            error("distortion", "twice the mean error between a row and its code");
            add("snr", "dB of signal to noise");
        }
    }

    private void error(String name, String words) {
        add(name, words);
        add(HELD_OUT + name, "the same on the held-out rows");
    }

    private void codes(Branch branch) {
        boolean map = isMap(branch, metrics);
        if (map) {
            String name = branch.qualify("topographicError");
            add(name, "the share of rows whose two nearest codes are not neighbours");
        }
        add(branch.qualify("softness"), "how widely a row is shared among codes; 0 is not at all");
        String used = branch.qualify("codesUsed");
        int size = branch.lattice().size();
        String rest = metrics.getOrDefault(used, 0.0) == size || !isNoisy(branch)
                ? ""
                : map ? "; a map keeps the others between its groups" : "; noise can make it best to leave some unused";
        add(used, "of the " + size + " codes win a row" + rest);
    }

    private void accuracy(String prefix, String name, String words) {
        add(
                prefix + name,
                String.format(
                        Locale.ROOT,
                        "of the %s; the commonest class has %.3f",
                        words,
                        metrics.getOrDefault(prefix + ClassLabels.COMMONEST, Double.NaN)));
    }

    private void add(String name, String words) {
        if (metrics.containsKey(name)) {
            figures.putIfAbsent(name, words);
        }
    }

    /** Whether a code may be received as another. */
    static boolean isNoisy(Branch branch) {
        return !branch.kernels().isEmpty()
                || !branch.lattice().inherentKernels().isEmpty();
    }

    /** Whether codes have neighbours, and are confused by their distance. */
    private static boolean isMap(Branch branch, Map<String, Double> metrics) {
        return metrics.containsKey(branch.qualify("topographicError"))
                && branch.kernels().stream().anyMatch(RadialKernel.class::isInstance);
    }
}
