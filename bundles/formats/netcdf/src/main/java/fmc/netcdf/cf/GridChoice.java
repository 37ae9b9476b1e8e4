package fmc.netcdf.cf;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The cells that the user asks for. An empty list asks for all.
 *
 * @param latitude the region's two limits
 * @param longitude its west and east limits
 * @param select a coordinate's value for each of some dimensions
 */
public record GridChoice(
        List<Double> latitude, List<Double> longitude, List<Double> levels, Map<String, Double> select) {
    /** A limit takes in a coordinate that float32 has rounded past it. */
    private static final double ROUNDING = 1e-4;

    /** Whether a coordinate's value is one that was asked for. A pressure in Pa may be asked for in hPa. */
    static boolean matches(double asked, double value, String units) {
        return Math.abs(value - asked) <= ROUNDING / 10 * Math.abs(asked)
                || (units.equals("Pa") && matches(100 * asked, value, ""));
    }

    boolean hasLatitude(double degrees) {
        return latitude.isEmpty()
                || (degrees >= Collections.min(latitude) - ROUNDING && degrees <= Collections.max(latitude) + ROUNDING);
    }

    boolean hasLongitude(double degrees) {
        if (longitude.isEmpty()) {
            return true;
        }
        double span = longitude.get(1) - longitude.get(0);
        return eastOfWest(degrees) <= (span < 0 ? span - 360 * Math.floor(span / 360) : span) + ROUNDING;
    }

    /** How far east of the region's west limit a longitude is, up to 360. */
    double eastOfWest(double degrees) {
        double east = degrees - longitude.get(0);
        return east - 360 * Math.floor((east + ROUNDING) / 360);
    }
}
