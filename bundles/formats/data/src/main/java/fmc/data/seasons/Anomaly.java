package fmc.data.seasons;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import fmc.formats.dates.DateOrder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Subtracts each column's seasonal cycle, which is fitted to the training rows. The rows need dates. Reference vectors stay anomalies.")
public record Anomaly(
        @Param(
                value =
                        "The mean with up to three annual harmonics, each month's mean, or each calendar day's mean; left out, months for monthly rows and otherwise harmonics",
                otherwise = "null")
        @Nullable
        Cycle cycle)
        implements Transform {
    private static final String COEFFICIENTS = "cycle";

    /** A row for each month, with 1 on each of its 31 days that training had. */
    private static final String SEEN = "days";

    /** The name of the column of dates, their order, and the kind of cycle. */
    private static final String SETTINGS = "settings";

    /** What the seasonal cycle is made of. */
    public enum Cycle {
        HARMONICS,
        MONTH,
        DAY
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Override
    public boolean readsDates() {
        return true;
    }

    @Override
    public GridField describe(GridField field) {
        Map<String, String> attributes = new TreeMap<>(field.attributes());
        attributes.remove("standard_name");
        attributes.put("long_name", attributes.getOrDefault("long_name", field.name()) + " anomaly");
        return field.withAttributes(attributes);
    }

    @Override
    public Learned fit(Dataset data, RowLayout layout) {
        RowDates dates = RowDates.in(data, layout.dates());
        DateCoverage coverage = DateCoverage.of(data, dates);
        Cycle chosen = cycle != null ? cycle : coverage.isMonthly() ? Cycle.MONTH : Cycle.HARMONICS;
        if (chosen != Cycle.HARMONICS && !coverage.repeats(chosen == Cycle.MONTH)) {
            throw new InputException(
                    "would leave only zeros, since no " + chosen.name().toLowerCase(Locale.ROOT)
                            + " of the year has more than one row; give more years, or set its cycle to \"harmonics\"");
        }
        Matrix coefficients = chosen == Cycle.HARMONICS
                ? Harmonics.fit(data, dates, coverage.months())
                : CalendarMeans.fit(data, dates, chosen == Cycle.MONTH);
        return new Learned(
                Map.of(COEFFICIENTS, coefficients, SEEN, coverage.seen()),
                Map.of(SETTINGS, List.of(dates.column(), dates.order().name(), chosen.name())));
    }

    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        Matrix coefficients = learned.numbers().get(COEFFICIENTS);
        Matrix seen = learned.numbers().get(SEEN);
        List<String> settings = learned.words().get(SETTINGS);
        if (coefficients == null || seen == null || settings == null || coefficients.columns() != columns.size()) {
            throw new InputException(
                    "the fitted seasonal cycle is missing or does not fit the columns; train the model again");
        }
        Cycle fitted = Cycle.valueOf(settings.get(2));
        return new AnomalyMapping(
                columns,
                new RowDates(settings.get(0), DateOrder.valueOf(settings.get(1))),
                fitted == Cycle.HARMONICS
                        ? new Harmonics(coefficients, seen)
                        : new CalendarMeans(coefficients, seen, fitted == Cycle.MONTH));
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "anomaly")
    public static final class Provider implements StageProvider {}
}
