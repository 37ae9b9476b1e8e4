package fmc.data.csv;

import fmc.api.source.Cleaning.Totals;
import fmc.formats.cells.Notation;
import java.util.List;

/** How a file's rows are written. The header's lines are passed over wherever they come again. */
record Dialect(byte delimiter, Notation notation, Totals totals, List<byte[]> header) {}
