/** For sparse rows, a list of each code's heaviest columns. */
import { make, number, table } from "./text.js";
import { clusterLabel } from "./tiles.js";

/**
 * @param {BranchViews} branch
 * @returns {HTMLElement[]}
 */
export function heaviestColumns(branch) {
  const { heaviest, name, size, counts, classes, labels, clusters } = branch;
  if (!heaviest?.length) return [];
  const header = [
    "code",
    ...(counts ? ["rows"] : []),
    ...(clusters ? ["cluster"] : []),
    ...(classes && labels ? ["label"] : []),
    "columns and their values",
  ];
  const rows = heaviest.map(({ code, columns, values }) => [
    String(code),
    ...(counts ? [number(counts[code])] : []),
    ...(clusters ? [clusterLabel(branch, clusters[code])] : []),
    ...(classes && labels ? [classes[labels[code]]] : []),
    make(
      "span",
      "",
      ...columns.flatMap((column, c) => [column, make("small", "", `\u00a0${number(values[c], 2)}`), " "]),
    ),
  ]);
  const owner = name ? `In branch ${name}, the` : "The";
  const part = heaviest.length < size ? ` ${number(heaviest.length)} of the ${number(size)} codes are listed.` : "";
  const lead = `${owner} columns that are furthest from zero in each code's reference vector.${part}`;
  return [
    make("p", "lead", lead),
    make("div", "card heaviest", table(header, rows, counts ? ["figure", "figure"] : ["figure"])),
  ];
}
