package fmc.api.chain;

/**
 * One axis of a {@link RegularLattice}.
 *
 * @param squaredStep the squared distance between neighbours along it; squared, so that 3/4 stays exact
 */
public record Axis(String name, int size, double squaredStep, boolean wraps) {
    /** The squared distance covered by an offset in steps, by the shorter way round. */
    public double squared(double offset) {
        double steps = Math.abs(offset);
        if (wraps) {
            steps = Math.min(steps, Math.abs(size - steps));
        }
        return squaredStep * steps * steps;
    }
}
