package fmc.counterexamples;

import fmc.api.Param;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A quadratic function of a vector, c + l·x + q ‖x‖², from which the counterexamples are built. */
public record QuadraticForm(
        @Param(value = "The constant term", otherwise = "0") double constant,

        @Param(value = "A coefficient per column, or none", otherwise = "[]")
        List<Double> linear,

        @Param(value = "The coefficient of the squared length", otherwise = "0")
        double quadratic) {
    static final String A = "A(x), a quadratic form of the row";
    static final String B = "B(x'), a quadratic form of the reconstruction";
    static final String SQUARED_LENGTH = "{\"quadratic\": 1}";

    double at(double[] x) {
        double value = constant;
        for (int c = 0; c < x.length; c++) {
            value += (coefficient(c) + quadratic * x[c]) * x[c];
        }
        return value;
    }

    /** Where a multiple of the form is least, if anywhere: −l / 2q. */
    Optional<double[]> minimum(double multiple, int width) {
        if (!(multiple * quadratic > 0)) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, width)
                .mapToDouble(c -> -coefficient(c) / (2 * quadratic))
                .toArray());
    }

    Optional<String> objection(double[] x) {
        return linear.isEmpty() || linear.size() == x.length
                ? Optional.empty()
                : Optional.of("needs a \"linear\" coefficient for each of the " + x.length + " columns, not "
                        + linear.size());
    }

    private double coefficient(int column) {
        return linear.isEmpty() ? 0 : linear.get(column);
    }
}
