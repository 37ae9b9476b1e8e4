package fmc.compute.search.boxes;

import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.groups.Groups;
import fmc.compute.simd.Arithmetic;

/** The codes as {@link BoxRanking} reads them: each as a point, and as {@link Arithmetic#rankTile} takes it. */
record BoxCodes(AugmentedCodes codes, double[] points, float[] factors) {
    /** A point has so many columns, with zeros for those that the rows lack, and then √v. */
    static final int COLUMNS = 4;

    static final int POINT = COLUMNS + 1;

    static BoxCodes of(AugmentedCodes codes) {
        int width = codes.targets.width();
        double[] points = new double[codes.all.length * POINT];
        for (int k = 0; k < codes.all.length; k++) {
            System.arraycopy(codes.all[k], 0, points, k * POINT, width);
            points[k * POINT + COLUMNS] = codes.all[k][width];
        }
        return new BoxCodes(
                codes,
                points,
                PackedCodes.of(codes, Groups.all(codes.all.length), 1).runs());
    }
}
