package fmc.netcdf.files;

import fmc.formats.arrays.NumberType;
import fmc.netcdf.arrays.AttributeValue;
import fmc.netcdf.arrays.ChunkedArray;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A variable of numbers.
 *
 * @param name after its groups, if it is in any, as in forecast/t
 * @param unlimited whether its first dimension is one that can grow
 * @param array finds its numbers, while the file is open
 */
public record NetcdfVariable(
        String name,
        List<String> dimensions,
        int[] shape,
        boolean unlimited,
        NumberType type,
        Map<String, AttributeValue> attributes,
        Supplier<ChunkedArray> array) {
    /** An attribute's text; empty if it has none. */
    public String text(String attribute) {
        AttributeValue value = attributes.get(attribute);
        return value == null ? "" : value.text();
    }

    /** An attribute's numbers; empty if it has none. */
    public double[] numbers(String attribute) {
        AttributeValue value = attributes.get(attribute);
        return value == null ? new double[0] : value.numbers();
    }

    /** The variables that an attribute names, with any words such as "area:" between them. */
    public List<String> names(String attribute) {
        return List.of(text(attribute).split("\\s+"));
    }

    /** Whether it gives the positions along the dimension of its own name. */
    public boolean isAxis() {
        return dimensions.equals(List.of(name));
    }

    /** The same variable with only its first indices along each dimension. */
    public NetcdfVariable cutTo(int[] smaller) {
        return new NetcdfVariable(name, dimensions, smaller, unlimited, type, attributes, array);
    }

    public int size(String dimension) {
        return shape[dimensions.indexOf(dimension)];
    }

    /** As in slp(time 365, lat 73, lon 144). */
    @Override
    public String toString() {
        return dimensions.stream()
                .map(dimension -> dimension + " " + size(dimension))
                .collect(Collectors.joining(", ", name + "(", ")"));
    }
}
