/** Bars over named things. */
import { axis, categories, gapFor, ticks } from "./axes.js";
import { hue, legend } from "./colours.js";
import { extentOf } from "./numbers.js";
import { cellAt, compose, plotBox } from "./plots.js";
import { number } from "./text.js";

/**
 * Bars side by side or stacked, over named things.
 * @param {number} width
 * @param {object} plot
 * @param {string} plot.x
 * @param {string} plot.y
 * @param {string[]} plot.levels
 * @param {{name: string, values: (number | null)[], colour?: string}[]} plot.stacks
 * @param {(index: number) => Finding} plot.find
 * @param {number} [plot.most] the top of the axis, if more than the bars' own
 */
export function barPlot(width, { x, y, levels, stacks, find, most }) {
  const gap = gapFor(extentOf([0, most ?? 0, ...stacks.flatMap((stack) => stack.values)]));
  const box = plotBox(width, gap);
  const named = categories(levels, box.width);
  const entries = stacks.map(({ name, colour }, i) => ({ name, colour: colour ?? hue(i) }));
  const bars = stacks.map(({ values }, i) => ({
    type: "bar",
    stack: "all",
    silent: true,
    data: values,
    color: entries[i].colour,
    barMaxWidth: 64,
    barCategoryGap: levels.length > 100 ? 0 : "20%",
    itemStyle: stacks.length > 1 && levels.length <= 60 ? { borderColor: "#ffffff", borderWidth: 0.5 } : {},
  }));
  return compose({
    box,
    axes: [
      axis(x, named.gap, named.axis),
      axis(y, gap, {
        scale: false,
        minInterval: stacks.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)))
          ? 1
          : undefined,
        ...(most && { max: most }),
        axisLabel: ticks((value) => number(value, 3)),
      }),
    ],
    below: named.gap + 18,
    series: bars,
    key: stacks.length > 1 ? legend(entries, width) : undefined,
    probe: (px, py) => {
      const at = cellAt(box, levels.length, 1, px, py);
      return at && find(at[0]);
    },
  });
}
