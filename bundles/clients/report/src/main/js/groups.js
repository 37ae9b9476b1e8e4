/** The clusters' medians, and each file's shares. */
import { barPlot } from "./bars.js";
import { BLUES, HUES, VIRIDIS } from "./colours.js";
import { heatMap } from "./heat.js";
import { extentOf, fraction, total, upTo } from "./numbers.js";
import { counted, number, numberIn, percent } from "./text.js";
import { clusterLabel, clusterTitle } from "./tiles.js";

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function groupCharts(views) {
  const { medians, fileCounts, files = [], branches = [] } = views;
  /** @type {Chart[]} */
  const charts = [];
  if (medians) charts.push(medianChart(medians, branches[0], views.width ?? 0));
  if (fileCounts) charts.push(shareChart(fileCounts, files, branches[0]));
  return charts;
}

/**
 * @param {NonNullable<Views["medians"]>} medians
 * @param {BranchViews} branch
 * @param {number} width of the data
 * @returns {Chart}
 */
function medianChart({ columns, values }, branch, width) {
  const { counts, clusters } = branch;
  const extents = columns.map((_, c) => extentOf(values.map((row) => row[c])));
  const size = (/** @type {number} */ g) => total((counts ?? []).filter((_, k) => clusters?.[k] === g));
  return {
    id: "medians",
    section: "clusters",
    size: columns.length > 10 ? "wide" : undefined,
    title: "Medians",
    caption:
      "Each cluster's median of every column, in the data's units. Colours compare the clusters within a column; grey means that all are alike.",
    remark: columns.length < width ? `These are the first ${columns.length} of ${number(width)} columns.` : undefined,
    draw: (across) =>
      heatMap(across, {
        x: "column",
        y: "cluster",
        columns,
        rows: values.map((_, g) => clusterLabel(branch, g) + (counts ? ` (${counted(size(g), "row")})` : "")),
        values: values.map((row) =>
          row.map((value, c) =>
            value === null || extents[c][0] === extents[c][1] ? null : fraction(value, extents[c]),
          ),
        ),
        meaning: "from a column's lowest median to its highest",
        ramp: VIRIDIS,
        extent: [0, 1],
        say: (g, c) => numberIn(values[g][c] ?? NaN, extents[c]),
      }),
  };
}

/**
 * Stacked bars while every group can have a hue of its own, or else a heat map.
 * @param {number[][]} counts by file
 * @param {string[]} all the files
 * @param {BranchViews} branch
 * @returns {Chart}
 */
function shareChart(counts, all, branch) {
  const group = branch.clusters ? "cluster" : "code";
  const title = (/** @type {number} */ g) => (branch.clusters ? clusterTitle(branch, g) : `code ${g}`);
  const files = all.slice(0, counts.length);
  const shares = counts.map((row) => row.map((count) => (100 * count) / (total(row) || 1)));
  const groups = upTo(counts[0].length);
  const say = (/** @type {number} */ f, /** @type {number} */ g) => percent(shares[f][g] / 100);
  return {
    id: "files",
    section: "clusters",
    size: groups.length > 12 || files.length > 24 ? "wide" : undefined,
    title: "Shares per file",
    caption: `The share of each file's rows in each ${group}.`,
    remark:
      files.length < all.length ? `These are the first ${files.length} of ${number(all.length)} files.` : undefined,
    draw: (width) =>
      groups.length <= HUES.length
        ? barPlot(width, {
            x: "file",
            y: "% of the file's rows",
            levels: files,
            most: 100,
            stacks: groups.map((g) => ({ name: title(g), values: shares.map((row) => row[g]) })),
            find: (f) => ({
              lines: [files[f], ...groups.map((g) => `${title(g)}: ${say(f, g)}, ${counted(counts[f][g], "row")}`)],
            }),
          })
        : heatMap(width, {
            x: group,
            y: "file",
            columns: groups.map((g) => clusterLabel(branch, g)),
            rows: files,
            values: shares,
            meaning: "% of the file's rows",
            ramp: BLUES,
            extent: [0, extentOf(shares.flat())[1]],
            say,
          }),
  };
}
