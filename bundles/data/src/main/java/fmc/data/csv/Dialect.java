package fmc.data.csv;

import fmc.formats.Notation;
import fmc.formats.Totals;

/** How a file's rows are written. */
record Dialect(byte delimiter, Notation notation, Totals totals) {}
