/** Curves over a common axis. */
import { axis, categories, gapFor } from "./axes.js";
import { POINT_MARKS, hue, legend } from "./colours.js";
import { extentOf, opened } from "./numbers.js";
import { compose, hint, plotBox } from "./plots.js";
import { number } from "./text.js";

/**
 * @typedef {object} Curve
 * @property {string} name
 * @property {(number | null)[][]} points x and y, then the least and the greatest y if there is a spread
 * @property {"dots" | "line" | "both" | "dashes"} [look]
 * @property {string} [colour]
 */

/**
 * Curves over a common axis.
 * @param {number} width
 * @param {object} plot
 * @param {string} plot.x
 * @param {string} plot.y
 * @param {Curve[]} plot.curves
 * @param {string[]} [plot.levels] names for x = 0, 1, and so on
 * @param {object} [plot.xAxis]
 * @param {object} [plot.yAxis]
 * @param {Extent} [plot.extent] of y, if more than the curves' own
 * @param {Key} [plot.key]
 */
export function curvePlot(width, { x, y, curves, levels, xAxis, yAxis, extent, key }) {
  const reach = opened(extent ?? extentOf(curves.flatMap((curve) => curve.points.flatMap((point) => point.slice(1)))));
  const gap = gapFor(reach);
  const box = plotBox(width, gap);

  const lines = curves.map(({ points, look = "line", colour }, i) => ({
    type: look === "dots" ? "scatter" : "line",
    data: points,
    encode: { x: 0, y: 1 },
    color: colour ?? hue(i),
    symbol: POINT_MARKS[i % POINT_MARKS.length],
    symbolSize: look === "dots" && points.length < 30 ? 9 : 6,
    showSymbol: look === "both" || points.length === 1,
    lineStyle: { width: curves.length > 12 ? 1 : 2, type: look === "dashes" ? "dashed" : "solid" },
    emphasis: { disabled: true },
  }));
  const spreads = curves
    .filter((curve) => curve.points[0]?.length > 2)
    .map((curve) => whiskers(curve.points, lines[curves.indexOf(curve)].color));
  // Invisible points hold the axis open as far as the spreads, or a partner's curves, reach.
  const anchor = {
    type: "scatter",
    silent: true,
    symbolSize: 0,
    data: reach.map((end) => [curves[0]?.points[0]?.[0], end]),
  };
  const named = levels && categories(levels, box.width);
  const formatter = (/** @type {{seriesIndex: number, value: number[]}[]} */ hits) => {
    const own = hits.filter((hit) => hit.seriesIndex < curves.length).slice(0, 12);
    const at = own[0]?.value[0];
    return hint([
      `${x} ${levels?.[at] ?? number(at)}`,
      ...own.map((hit) => reading(curves[hit.seriesIndex].name, hit.value)),
    ]);
  };
  const entries = curves.map(({ name, look }, i) => ({
    name,
    colour: lines[i].color,
    mark: look === "dots" || look === "both" ? lines[i].symbol : /** @type {const} */ ("line"),
  }));
  return compose({
    box,
    axes: [
      axis(x, named?.gap ?? 28, { splitNumber: width < 420 ? 3 : 5, ...named?.axis, ...xAxis }),
      axis(y, gap, yAxis),
    ],
    below: (named?.gap ?? 28) + 18,
    series: [...lines, ...spreads, anchor],
    key: key ?? (curves.length > 1 ? legend(entries, width) : undefined),
    tooltip: { trigger: "axis", formatter },
  });
}

/**
 * @param {string} name
 * @param {number[]} point
 */
function reading(name, [, y, low, high]) {
  return `${name}: ${number(y, 6)}${low === undefined ? "" : ` (${number(low, 6)} to ${number(high, 6)})`}`;
}

/**
 * @param {(number | null)[][]} points
 * @param {string} stroke
 */
function whiskers(points, stroke) {
  /** @type {(at: {dataIndex: number}, api: {coord(point: unknown[]): number[]}) => object} */
  const renderItem = ({ dataIndex }, api) => {
    const point = points[dataIndex];
    const [[x, low], [, high]] = [api.coord([point[0], point[2]]), api.coord([point[0], point[3]])];
    const ends = [low, high].flatMap((y) => [
      [x, y],
      [x - 4, y],
      [x + 4, y],
      [x, y],
    ]);
    return { type: "polyline", shape: { points: ends }, style: { stroke, fill: "none", lineWidth: 1.5 } };
  };
  return { type: "custom", silent: true, data: points.map((point) => point.slice(0, 2)), renderItem };
}
