package fmc.data.csv;

import fmc.api.source.Cleaning.Totals;
import fmc.formats.cells.Notation;

/** How a file's rows are written. */
record Dialect(byte delimiter, Notation notation, Totals totals) {}
