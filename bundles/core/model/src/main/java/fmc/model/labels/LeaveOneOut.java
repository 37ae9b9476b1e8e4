package fmc.model.labels;

import fmc.api.Matrix;
import fmc.api.data.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The accuracy on the rows that label the codes, with each row's own vote taken out as it is predicted. Only the labels
 * are chosen again, so this is honest only for a codebook that was trained without them.
 */
public final class LeaveOneOut {
    public static final String METRIC = "leaveOneOutAccuracy";

    private LeaveOneOut() {}

    /**
     * The votes at one reference vector.
     *
     * @param first the class with the most, the lowest on a tie
     * @param second the next; −1 if no other class has any
     * @param neighbour the class of the nearest other vector that has votes; −1 if there is none
     */
    private record VoteCount(int first, double most, int second, double next, double total, int neighbour)
            implements Serializable {
        /** The class that wins without one row's vote, and its share of the votes that are left. */
        Choice without(int label, double weight) {
            double left = total - weight;
            if (label != first) {
                return new Choice(first, most / left);
            }
            double kept = most - weight;
            if (second < 0) {
                return kept > 0 ? new Choice(first, 1) : new Choice(neighbour, 0);
            }
            return kept > next || (kept == next && first < second)
                    ? new Choice(first, kept / left)
                    : new Choice(second, next / left);
        }
    }

    private record Choice(int label, double purity) {}

    /** Takes each branch's {@link ClassLabels#votes}. It is empty with fewer than two labelled rows. */
    public static OptionalDouble accuracy(
            Assignments assignments, ClassLabels classes, List<Matrix> votes, Runner runner) {
        List<VoteCount[]> voteCounts = new ArrayList<>();
        for (int b = 0; b < votes.size(); b++) {
            voteCounts.add(voteCounts(
                    votes.get(b), assignments.chain().state().codebooks().get(b), runner));
        }
        double[] rightAndAll = assignments.rows().sum(2, (sums, block) -> {
            int[] labels = classes.in(block);
            int[][] assigned = assignments.vectorsOf(block);
            for (int r = 0; r < labels.length; r++) {
                double weight = block.weight(r);
                Choice purest = new Choice(-1, -1);
                for (int b = 0; b < assigned.length && labels[r] >= 0 && weight > 0; b++) {
                    if (assigned[b][r] >= 0) {
                        Choice choice = voteCounts.get(b)[assigned[b][r]].without(labels[r], weight);
                        purest = choice.label() >= 0 && choice.purity() > purest.purity() ? choice : purest;
                    }
                }
                if (purest.label() >= 0) {
                    sums[0] += purest.label() == labels[r] ? weight : 0;
                    sums[1] += weight;
                }
            }
        });
        return rightAndAll[1] > 0 ? OptionalDouble.of(rightAndAll[0] / rightAndAll[1]) : OptionalDouble.empty();
    }

    private static VoteCount[] voteCounts(Matrix votes, Matrix codebook, Runner runner) {
        int[][] leaders = new int[votes.rows()][];
        Arrays.setAll(leaders, k -> leaders(votes.row(k)));
        int[] voted = IntStream.range(0, votes.rows())
                .filter(k -> leaders[k].length > 0)
                .toArray();
        VoteCount[] voteCounts = new VoteCount[votes.rows()];
        int[] nearest = voted.length == 0 ? voted : ClassLabels.nearestOther(codebook, voted, runner);
        for (int k : voted) {
            int second = leaders[k].length > 1 ? leaders[k][1] : -1;
            voteCounts[k] = new VoteCount(
                    leaders[k][0],
                    votes.get(k, leaders[k][0]),
                    second,
                    second < 0 ? 0 : votes.get(k, second),
                    Arrays.stream(votes.row(k)).sum(),
                    nearest[k] < 0 ? -1 : leaders[nearest[k]][0]);
        }
        return voteCounts;
    }

    /** Up to two classes that have votes, the most first. */
    private static int[] leaders(double[] votes) {
        return IntStream.range(0, votes.length)
                .filter(c -> votes[c] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(c -> -votes[c]))
                .limit(2)
                .mapToInt(c -> c)
                .toArray();
    }
}
