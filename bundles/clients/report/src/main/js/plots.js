/** What every chart has: a plotting area, a key and a tooltip. */
import { make } from "./text.js";

/** @param {string[]} lines the first is the heading */
export function hint(lines) {
  return make("div", "hint", ...lines.map((line) => make("div", "", line)));
}

/**
 * Puts a chart's parts together.
 * @param {object} parts
 * @param {Box} parts.box the plotting area
 * @param {object[]} parts.series
 * @param {[object, object]} [parts.axes]
 * @param {number} [parts.below] room for the horizontal axis
 * @param {Key} [parts.key]
 * @param {object[]} [parts.texts]
 * @param {object} [parts.tooltip]
 * @param {Drawing["probe"]} [parts.probe]
 * @returns {Drawing}
 */
export function compose({ box, series, axes, below = axes ? 44 : 4, key, texts = [], tooltip, probe }) {
  const bottom = box.top + box.height + below;
  const option = {
    animation: false,
    backgroundColor: "#ffffff",
    series,
    graphic: [...texts, ...(key?.elements(bottom) ?? [])],
    ...(axes && { grid: box, xAxis: axes[0], yAxis: axes[1] }),
    ...(tooltip && { tooltip: { confine: true, transitionDuration: 0, ...tooltip } }),
  };
  return { height: Math.ceil(bottom + (key?.height ?? 0)), option, probe };
}

/**
 * The usual plotting area.
 * @param {number} width of the chart
 * @param {number} gap of the vertical axis
 * @returns {Box}
 */
export function plotBox(width, gap) {
  return { left: gap + 18, top: 12, width: width - gap - 38, height: Math.min(280, Math.max(180, 0.5 * width)) };
}

/**
 * The column and row at a point, in a box that is cut evenly.
 * @param {Box} box
 * @param {number} columns
 * @param {number} rows
 * @param {number} x
 * @param {number} y
 */
export function cellAt(box, columns, rows, x, y) {
  const at = [Math.floor(((x - box.left) / box.width) * columns), Math.floor(((y - box.top) / box.height) * rows)];
  return at[0] >= 0 && at[0] < columns && at[1] >= 0 && at[1] < rows ? at : undefined;
}
