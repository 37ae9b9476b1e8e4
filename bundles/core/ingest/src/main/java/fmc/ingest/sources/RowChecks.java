package fmc.ingest.sources;

import fmc.api.data.Dataset;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.config.binding.DataSettings;
import fmc.ingest.checks.FillValues;
import fmc.ingest.checks.TotalsCheck;

/**
 * What is looked for in the numbers of a file that has been read, whatever its format.
 *
 * @param fills whether to refuse likely fill values
 */
public record RowChecks(boolean fills, Cleaning.Totals totals) {
    static final RowChecks NONE = new RowChecks(false, Cleaning.Totals.KEEP);

    /** {@code summed} says whether the rows go into statistics. If they are only given codes, a total does no harm. */
    public static RowChecks of(DataSettings data, boolean summed) {
        Cleaning.Totals totals = data.checks().cleaning().totals();
        return data.isGenerated()
                ? NONE
                : new RowChecks(
                        data.checks().missing() == null,
                        summed || totals == Cleaning.Totals.DROP ? totals : Cleaning.Totals.KEEP);
    }

    Dataset apply(Dataset rows, OpenedFiles sheets) {
        Sheet sheet = sheets.sheet();
        // A cytometer writes neither, and its saturated events would pass for fill values. Nor do sparse files have
        // them.
        if (sheet.cofactor().isPresent() || rows.isSparse()) {
            return rows;
        }
        // Fields with coordinates come from files that declare their fill values, so only a wild extreme earns a closer
        // look.
        boolean declared =
                sheet.fields().stream().anyMatch(field -> !field.coordinates().isEmpty());
        if (fills && (!declared || FillValues.mayHoldFill(rows))) {
            FillValues.refuse(rows, sheets.files().size() > 1 ? "data" : sheets.place(), sheet.sharesUnit());
        }
        return sheet.sharesUnit() || !sheet.fields().isEmpty()
                ? rows
                : TotalsCheck.apply(rows, totals, sheets.place(), sheets.fileColumn(), sheets.onNote());
    }
}
