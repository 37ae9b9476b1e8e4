package fmc.compute.search.provider;

/**
 * A codebook in float32, for a device that sums a row's products in any order. Code k gives a row x the score
 * x·weights[k] + biases[k], with the bias added last. It surely beats every code whose score is above its own by more than
 * gaps[k] + rowShare ‖x‖² + rowFloor. That holds even if the device treats subnormal numbers as zero.
 *
 * @param weights a row for each code
 */
public record ScoreTable(int width, float[] weights, float[] biases, float[] gaps, float rowShare, float rowFloor) {
    public int size() {
        return biases.length;
    }
}
