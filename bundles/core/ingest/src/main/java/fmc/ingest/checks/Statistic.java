package fmc.ingest.checks;

import java.util.regex.Pattern;

/** The statistics that people write below or above a table's columns. */
enum Statistic {
    MEAN("the mean", "(.*\\b)?(mean|average|avg)(\\b.*)?|(grand )?totals?:?|all|overall"),
    DEVIATION("the standard deviation", "s\\.?d\\.?|st(an)?d(ard)?\\.?[ _]?(dev(iation)?\\.?)?"),
    ERROR("the standard error", "s\\.?e\\.?m?\\.?|st(an)?d(ard)?\\.?[ _]?err(or)?\\.?"),
    VARIANCE("the variance", "var(iance)?"),
    COUNT("the count", "count|n|obs"),
    MINIMUM("the least", "min(imum)?\\.?|0%"),
    LOWER_QUARTILE("the lower quartile", "25%|q1|1st qu.*"),
    MEDIAN("the median", "median|50%"),
    UPPER_QUARTILE("the upper quartile", "75%|q3|3rd qu.*"),
    MAXIMUM("the greatest", "max(imum)?\\.?|100%"),
    LIMIT("the upper limit", "(points|marks) possible|max(imum|\\.)? (points|score|marks)|out of|full marks");

    final String description;
    final Pattern label;

    Statistic(String description, String label) {
        this.description = description;
        this.label = Pattern.compile("(?is)(" + label + "):?");
    }

    /** Whether its numbers alone can show it. An ordinary row may well hold its columns' medians or extremes. */
    boolean showsUnlabelled() {
        return this == MEAN || this == DEVIATION;
    }
}
