package fmc.compute.search.groups;

import fmc.compute.search.common.BlockStates;
import org.jspecify.annotations.Nullable;

/** The bounds that a block's rows keep from epoch to epoch, for as long as the codes stay in the same {@link Groups}. */
public final class GroupBounds implements BlockStates.State {
    @Nullable
    BoundingDiscs origin;

    long age;

    /** The numbers B, by row and then by group. That of a row's home may leave out its winner. */
    float[] values = {};

    /** The group to try first for each row. */
    int[] homes = {};

    /** The last winners, which are never changed. */
    int[] winners = {};

    /** No row is farther from its last winner than this, plus the whole way that the winner has come. */
    float[] uppers = {};

    void makeRoom(int rows, int places) {
        if (values.length < places * rows || homes.length < rows) {
            values = new float[places * rows];
            homes = new int[rows];
            uppers = new float[rows];
        }
    }

    boolean holdFor(Groups groups) {
        return origin == groups.origin && age <= groups.age;
    }

    /** Notes that a group's codes cost a row at least so much. DOWN also covers the rounding of later comparisons. */
    void record(int at, float cost, float pad) {
        float bound = (float) Math.sqrt(cost) + pad;
        values[at] = bound < 0x1p60f ? bound * bound * KeyRanking.DOWN : 0;
    }
}
