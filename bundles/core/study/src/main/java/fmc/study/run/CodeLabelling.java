package fmc.study.run;

import fmc.api.Matrix;
import fmc.api.codes.Clusterer;
import fmc.api.data.Runner;
import fmc.api.train.State;
import fmc.model.BoundModel;
import fmc.model.labels.Assignments;
import fmc.model.labels.ClassLabels;
import fmc.model.labels.CodeLabels;
import fmc.model.labels.CodeStatisticsPass;
import fmc.model.labels.LeaveOneOut;
import fmc.study.plan.RunPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Labels and clusters for a trained codebook.
 *
 * @param model with its labels, clusters and statistics
 * @param metrics what there is to say about the labels and the clusters
 */
record CodeLabelling(BoundModel model, Map<String, Double> metrics) {
    /**
     * Labels and clusters the codes. The assignments are those of the training rows, and under supervision the state
     * still has the class columns. A model that has labels already keeps them.
     */
    static CodeLabelling of(
            RunPlan plan,
            TrainingRows rows,
            BoundModel unlabelled,
            Assignments assignments,
            State trained,
            Runner runner) {
        ClassLabels classes = rows.classes();
        List<Matrix> labels = new ArrayList<>();
        List<Matrix> allVotes = new ArrayList<>();
        for (int b = 0; classes != null && b < trained.codebooks().size(); b++) {
            Matrix votes = rows.layer() == null
                    ? classes.votes(assignments, b)
                    : rows.layer().votes(trained.codebooks().get(b));
            allVotes.add(votes);
            labels.add(ClassLabels.majorityLabels(
                    votes, assignments.chain().state().codebooks().get(b), runner));
        }
        Map<String, Double> metrics = new LinkedHashMap<>();
        // Under supervision a row's label has also moved the codes, so it cannot be left out afterwards.
        if (classes != null && rows.layer() == null) {
            LeaveOneOut.accuracy(assignments, classes, allVotes, runner)
                    .ifPresent(share -> metrics.put(LeaveOneOut.METRIC, share));
        }
        BoundModel measured = unlabelled.with(
                plan.clusters() == null
                        ? CodeStatisticsPass.sizes(assignments)
                        : CodeStatisticsPass.measure(assignments));
        CodeLabels saved = unlabelled.contents().codeLabels();
        int[] clusters = {};
        if (plan.clusters() != null) {
            Clusterer.Clustering found = measured.cluster(plan.clusters());
            clusters = found.clusters();
            metrics.put("clusters", (double) Arrays.stream(clusters).distinct().count());
            if (found.suggested() > 0) {
                metrics.put("suggestedClusters", (double) found.suggested());
            }
        }
        return new CodeLabelling(
                measured.with(new CodeLabels(
                        classes == null ? List.of() : classes.names(),
                        saved.hasLabels() ? saved.labels() : labels,
                        clusters,
                        plan.clusters() == null ? List.of() : plan.clusters().names())),
                metrics);
    }
}
