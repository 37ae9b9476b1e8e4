package fmc.compute.search.groups;

import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.simd.Arithmetic;

/**
 * A bounding volume for each group of codes, shaped like a disc: a box along its three main axes, and all that lies within some thickness of
 * the box, at right angles to those axes. A patch of a smooth map is nearly flat, so this fits it far more closely than a ball does,
 * and four inner products give a row's distance from it.
 */
final class BoundingDiscs {
    static final int AXES = 3;

    /** For {@link Arithmetic#score}: every centre, then every first axis, and so on. */
    final float[] runs;

    /** For {@link Arithmetic#bound}: every thickness, then every half side along each axis, then every slack. */
    final float[] sizes;

    /** The float32 error of a squared distance along the axes or across them, as a share of ‖x‖² + ‖centre‖². */
    final float rounding;

    /** The groups that there is room for. */
    final int places;

    BoundingDiscs(AugmentedCodes points, int[][] members, int places) {
        this.places = places;
        runs = new float[(AXES + 1) * places * points.all[0].length];
        sizes = new float[(AXES + 2) * places];
        rounding = (float) (9 * points.frame.rounding);
        for (int g = 0; g < members.length; g++) {
            double[][] rest = new double[members[g].length][];
            for (int i = 0; i < rest.length; i++) {
                rest[i] = points.all[members[g][i]];
            }
            fit(g, rest, points.frame.rounding);
        }
        for (int g = members.length; g < places; g++) {
            PackedCodes.lay(0, points.all[0], PackedCodes.EMPTY, runs, g, Arithmetic.RUN);
        }
    }

    private void fit(int group, double[][] rest, double lowering) {
        double[] centre = AugmentedCodes.centre(rest);
        double[] longest = AugmentedCodes.longest(rest);
        double radius = Math.sqrt(AugmentedCodes.dot(longest, longest));
        double thickness = radius;
        double[][] axes = new double[AXES][centre.length];
        // What is left of a flat group is rounding error, which is not orthogonal to the axes before.
        for (int a = 0; a < AXES && thickness > 1e-5 * radius; a++) {
            axes[a] = AugmentedCodes.axis(rest, longest);
            double[] along = flatten(rest, axes[a]);
            AugmentedCodes.add((along[0] + along[1]) / 2, axes[a], centre);
            sizes[(a + 1) * places + group] = Math.nextUp((float) ((along[1] - along[0]) / 2));
            longest = AugmentedCodes.longest(rest);
            thickness = Math.sqrt(AugmentedCodes.dot(longest, longest));
        }
        double length = AugmentedCodes.dot(centre, centre);
        sizes[group] = Math.nextUp((float) (thickness + 1e-9 * radius));
        sizes[(AXES + 1) * places + group] = (float) (rounding * length);
        PackedCodes.lay(-2, centre, length * (1 - lowering), runs, group, Arithmetic.RUN);
        for (int a = 0; a < AXES; a++) {
            PackedCodes.lay(
                    1, axes[a], -AugmentedCodes.dot(axes[a], centre), runs, (a + 1) * places + group, Arithmetic.RUN);
        }
    }

    /** Takes off each point's part along an axis, and returns the least and the greatest of them. */
    private static double[] flatten(double[][] points, double[] axis) {
        double[] range = new double[2];
        for (double[] point : points) {
            double along = AugmentedCodes.dot(point, axis);
            AugmentedCodes.add(-along, axis, point);
            range[0] = Math.min(range[0], along);
            range[1] = Math.max(range[1], along);
        }
        return range;
    }
}
