/** Axes, and the room that their labels need. */
import { FAINT, FONT, INK, textWidth } from "./colours.js";
import { upTo } from "./numbers.js";
import { clipped, number, numberIn, shortened } from "./text.js";

/**
 * An axis with a name.
 * @param {string} name
 * @param {number} gap between the axis and its name
 * @param {object} [more]
 */
export function axis(name, gap, more = {}) {
  return {
    type: "value",
    scale: true,
    name: clipped(name, 48),
    nameLocation: "middle",
    nameGap: gap,
    nameTextStyle: { color: INK, fontFamily: FONT },
    axisLine: { show: true, onZero: false, lineStyle: { color: "#9aa5b1" } },
    axisLabel: ticks((value) => number(value, 15)),
    splitLine: { lineStyle: { color: "#eef1f4" } },
    ...more,
  };
}

/**
 * @param {(value: any, index: number) => string} formatter
 * @param {object} [more]
 */
export function ticks(formatter, more = {}) {
  return { color: FAINT, fontFamily: FONT, hideOverlap: true, formatter, ...more };
}

/**
 * An axis over exactly an extent, labelled only at round values.
 * @param {string} name
 * @param {number} gap
 * @param {Extent} extent
 * @param {object} [more]
 */
export function fixedAxis(name, gap, [min, max], more = {}) {
  const axisLabel = ticks((value) => number(value, 15), { showMinLabel: false, showMaxLabel: false });
  return axis(name, gap, { min, max, axisLabel, splitLine: { show: false }, ...more });
}

/**
 * Room for the labels of a vertical axis over these values.
 * @param {Extent} extent
 */
export function gapFor(extent) {
  const samples = [...extent, 0.87 * extent[0] + 0.13 * extent[1]];
  return 18 + Math.max(...samples.map((value) => textWidth(numberIn(value, extent))));
}

/**
 * A logarithmic axis if the values are positive and span enough.
 * @param {Extent} extent
 * @param {number} ratio
 */
export function logIfWide([low, high], ratio) {
  return low > 0 && high / low >= ratio ? { type: "log", axisLabel: ticks((value) => number(value, 3)) } : {};
}

/**
 * A horizontal axis of names, which slant if they would not fit.
 * @param {string[]} names
 * @param {number} length of the axis
 */
export function categories(names, length) {
  const short = shortened(names, 24);
  const widest = Math.max(...short.slice(0, 200).map(textWidth));
  const slants = widest > 26 && widest + 8 > length / names.length;
  const axisLabel = ticks((index) => short[Number(index)], {
    rotate: slants ? 50 : 0,
    hideOverlap: false,
    interval: Math.ceil((names.length * (slants ? 15 : widest + 8)) / length) - 1,
  });
  return {
    gap: slants ? 24 + 0.77 * widest : 28,
    axis: {
      type: "category",
      data: upTo(names.length),
      axisLabel,
      axisTick: { show: false },
      splitLine: { show: false },
    },
  };
}
