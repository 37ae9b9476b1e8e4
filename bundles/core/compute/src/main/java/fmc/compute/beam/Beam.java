package fmc.compute.beam;

/** The cheapest of the candidates that it has been offered, in order. A candidate adds a code to a parent; lower ones win ties. */
final class Beam {
    private final double[] costs;
    private final int[] places;
    private int capacity;
    private int size;

    Beam(int most) {
        costs = new double[most];
        places = new int[most];
    }

    /** Forgets all candidates, and will keep so many. */
    void clear(int kept) {
        capacity = kept;
        size = 0;
    }

    int capacity() {
        return capacity;
    }

    int size() {
        return size;
    }

    /** What a later candidate must cost less than. */
    double limit() {
        return size < capacity ? Double.POSITIVE_INFINITY : costs[size - 1];
    }

    void offer(double cost, int parent, int code) {
        int place = parent << 16 | code;
        int at = size;
        if (size == capacity) {
            if (!beats(cost, place, --at)) {
                return;
            }
        } else {
            size++;
        }
        for (; at > 0 && beats(cost, place, at - 1); at--) {
            costs[at] = costs[at - 1];
            places[at] = places[at - 1];
        }
        costs[at] = cost;
        places[at] = place;
    }

    private boolean beats(double cost, int place, int rank) {
        return cost < costs[rank] || (cost == costs[rank] && place < places[rank]);
    }

    double cost(int rank) {
        return costs[rank];
    }

    int parent(int rank) {
        return places[rank] >>> 16;
    }

    int code(int rank) {
        return places[rank] & 0xFFFF;
    }

    /** Writes each candidate's tuple, which is its parent's with a code at this level. Tuples are a length apart. */
    void extend(int[] parents, int level, int length, int[] tuples) {
        for (int rank = 0; rank < size; rank++) {
            for (int l = 0, from = parent(rank) * length; l < level; l++) {
                tuples[rank * length + l] = parents[from + l];
            }
            tuples[rank * length + level] = code(rank);
        }
    }
}
