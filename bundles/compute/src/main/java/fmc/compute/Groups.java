package fmc.compute;

import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Codes in groups, and what lets a search skip a group. A row keeps a number B per group, and no code of the group is
 * nearer than √B − pad. At first B is the squared distance to the group's centre and the pad is its radius, which
 * suits a map, whose codes are smooth but move far. Once the group is searched, B records the nearest found; as the codes
 * drift the pad grows by as much, as in Yinyang k-means (Ding and others, 2015), which suits codes that settle.
 *
 * @param lineage the same for as long as rows' numbers stay valid
 * @param age its place in the lineage; numbers that later groups have recorded say nothing of earlier ones
 * @param origin the groups' centres when the lineage began; null for a single group
 * @param pads in the frame's units
 * @param fresh the share of groups that new numbers left to be searched, on some sample rows
 * @param nearest for those rows, the distance to each group's nearest code
 */
record Groups(
        Object lineage,
        long age,
        Points points,
        int[][] members,
        @Nullable Packed origin,
        double[] pads,
        double fresh,
        double[][] nearest) {
    private static final int PROBES = 24;
    private static final int RUN = Arithmetic.RUN;

    /** Rough costs in processor cycles: a multiplication, a group's test, a visit beyond its products, and a row's upkeep. */
    private static final double PRODUCT = 1 / 32.0;

    private static final double TEST = 2.5;
    private static final double VISIT = 24;
    private static final double ROW = 20;

    /** One group, for a search that skips nothing. */
    static Groups single(Points points) {
        return new Groups(
                new Object(),
                0,
                points,
                new int[][] {IntStream.range(0, points.targets.size()).toArray()},
                null,
                new double[1],
                1,
                new double[0][]);
    }

    private static int groupSize(int codes) {
        return RUN * (int) Math.ceil(Math.sqrt(codes) / RUN);
    }

    /** Whether skipping could pay for itself on so many rows, at best. */
    static boolean mayPay(Targets targets, long rows) {
        int count = (targets.size() + groupSize(targets.size()) - 1) / groupSize(targets.size());
        return rows >= 2 * Block.ROWS
                && count > 1
                && cost(targets, count, 1.5 / count, true) + ROW < targets.size() * (targets.width() + 4) * PRODUCT;
    }

    private static double cost(Targets targets, int count, double share, boolean centres) {
        double perCode = (targets.width() + 8) * PRODUCT;
        return count * TEST
                + share * (count * VISIT + targets.size() * perCode)
                + (centres ? VISIT + Math.max(RUN, count) * perCode : 0);
    }

    /**
     * The groups that promise the least work on a sample of rows: the last ones with their pads grown, or new ones.
     *
     * @param last those of the search before, if its rows kept their numbers
     */
    static Groups choose(Points points, @Nullable Groups last, Frame frame, Block sample, Arithmetic arithmetic) {
        Targets targets = points.targets;
        List<double[]> rows = new ArrayList<>();
        List<double[]> costs = new ArrayList<>();
        for (int i = 0; i < PROBES; i++) {
            rows.add(sample.row(i * sample.rows() / PROBES));
            costs.add(new double[targets.size()]);
            targets.costs(rows.get(i), costs.get(i), arithmetic);
        }
        if (last != null) {
            int count = last.members.length;
            double[] drifts = reach(last.members, (g, code) -> points.distance(code, last.points, code));
            double[][] nearest = nearest(last.members, costs, points.floor);
            if (cost(targets, count, 1.2 * share(last.nearest, drifts, nearest), false)
                    <= cost(targets, count, last.fresh, true)) {
                return new Groups(
                        last.lineage,
                        last.age + 1,
                        points,
                        last.members,
                        last.origin,
                        grown(last.pads, drifts, frame),
                        last.fresh,
                        nearest);
            }
        }
        int[][] members = Grouping.of(points, groupSize(targets.size()));
        Points centres = points.centres(members);
        double[] radii = reach(members, (g, code) -> points.distance(code, centres, g));
        double[][] toCentres = new double[PROBES][members.length];
        for (int i = 0; i < PROBES; i++) {
            for (int g = 0; g < members.length; g++) {
                toCentres[i][g] = Math.sqrt(centres.targets.cost(rows.get(i), g));
            }
        }
        double[][] nearest = nearest(members, costs, points.floor);
        Packed origin =
                Packed.of(centres.targets, IntStream.range(0, members.length).toArray(), 0, frame, RUN);
        return new Groups(
                new Object(),
                0,
                points,
                members,
                origin,
                grown(new double[radii.length], radii, frame),
                share(toCentres, radii, nearest),
                nearest);
    }

    private interface Distance {
        double of(int group, int code);
    }

    /** The greatest of a distance in each group. */
    private static double[] reach(int[][] members, Distance distance) {
        double[] reach = new double[members.length];
        for (int g = 0; g < reach.length; g++) {
            for (int code : members[g]) {
                reach[g] = Math.max(reach[g], distance.of(g, code));
            }
        }
        return reach;
    }

    private static double[] grown(double[] pads, double[] by, Frame frame) {
        double[] grown = new double[pads.length];
        for (int g = 0; g < pads.length; g++) {
            grown[g] = pads[g] + by[g] * frame.scale * (1 + 1e-9);
        }
        return grown;
    }

    private static double[][] nearest(int[][] members, List<double[]> costs, double floor) {
        double[][] nearest = new double[PROBES][members.length];
        for (int i = 0; i < PROBES; i++) {
            for (int g = 0; g < members.length; g++) {
                double least = Double.POSITIVE_INFINITY;
                for (int code : members[g]) {
                    least = costs.get(i)[code] < least ? costs.get(i)[code] : least;
                }
                nearest[i][g] = Math.sqrt(Math.max(0, least - floor));
            }
        }
        return nearest;
    }

    /** The share of groups that these bounds fail to rule out. */
    private static double share(double[][] bounds, double[] pads, double[][] nearest) {
        int left = 0;
        for (int i = 0; i < PROBES; i++) {
            double best = nearest[i][WinnerTakeAll.winner(nearest[i])];
            for (int g = 0; g < pads.length; g++) {
                left += bounds[i][g] - pads[g] > best ? 0 : 1;
            }
        }
        return (double) left / PROBES / pads.length;
    }
}
