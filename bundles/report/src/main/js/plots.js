/** What all charts are made of: axes, painted layers, lines, bars and heat maps. */
import { FAINT, FONT, INK, byValue, hue, inkOn, legend, lettering, textWidth } from "./colours.js";
import { extentOf, grouped, upTo } from "./numbers.js";
import { clipped, make, number, numberIn } from "./text.js";

/** The ECharts shape that traces a layer. Thousands of cells are then a few paths, on screen and in a saved SVG. */
const TRACED = "fmcTraced";

export function registerShapes() {
  const buildPath = (/** @type {Pen} */ pen, /** @type {{layer: Layer}} */ shape) => shape.layer.trace(pen);
  echarts.graphic.registerShape(TRACED, echarts.graphic.extendShape({ shape: {}, buildPath }));
}

/**
 * A series that paints layers, in pixels.
 * @param {Layer[]} layers
 */
export function painted(layers) {
  const children = layers.map((layer) => ({
    type: TRACED,
    shape: { layer },
    style: { fill: "none", ...layer.style },
  }));
  return {
    type: "custom",
    coordinateSystem: "none",
    silent: true,
    data: [0],
    renderItem: () => ({ type: "group", children }),
  };
}

/**
 * A layer for each colour.
 * @param {number} count
 * @param {(index: number) => string} colourOf
 * @param {(pen: Pen, index: number) => void} trace
 * @param {string} [edge] left out, things are edged in their own colour, so that no seam shows
 * @returns {Layer[]}
 */
export function filled(count, colourOf, trace, edge) {
  return [...grouped(upTo(count), colourOf)].map(([fill, indices]) => ({
    trace: (pen) => indices.forEach((index) => trace(pen, index)),
    style: { fill, stroke: edge ?? fill, lineWidth: 0.7 },
  }));
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 */
export function polyline(pen, points) {
  points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
}

/**
 * @param {Pen} pen
 * @param {number[]} centre
 * @param {number} radius
 */
export function disc(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {string[]} lines the first is the heading */
export function hint(lines) {
  return make("div", "hint", ...lines.map((line) => make("div", "", line)));
}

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
  const reach = extent ?? extentOf(curves.flatMap((curve) => curve.points.flatMap((point) => point.slice(1))));
  const gap = gapFor(reach);
  const box = plotBox(width, gap);
  const marks = ["circle", "rect", "triangle", "diamond", "pin"];
  const lines = curves.map(({ points, look = "line", colour }, i) => ({
    type: look === "dots" ? "scatter" : "line",
    data: points,
    encode: { x: 0, y: 1 },
    color: colour ?? hue(i),
    symbol: marks[i % marks.length],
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
    mark: /** @type {"dot" | "line"} */ (look === "dots" ? "dot" : "line"),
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

/**
 * A horizontal axis of names, which slant if they would not fit.
 * @param {string[]} names
 * @param {number} length of the axis
 */
function categories(names, length) {
  const short = names.map((name) => clipped(name, 24));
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

/**
 * A table of colours. Cells that are large enough show their numbers.
 * @param {number} width
 * @param {object} plot
 * @param {string} plot.x
 * @param {string} plot.y
 * @param {string[]} plot.columns
 * @param {string[]} plot.rows
 * @param {(number | null)[][]} plot.values by row
 * @param {string} plot.meaning of the colour
 * @param {string[]} plot.ramp
 * @param {Extent} plot.extent
 * @param {(row: number, column: number) => string} [plot.say] a cell's number in words
 * @param {number[][]} [plot.frames] boxes to outline: first column, first row, columns, rows
 */
export function heatMap(width, { x, y, columns, rows, values, meaning, ramp, extent, say, frames = [] }) {
  const names = rows.map((name) => clipped(name, Math.floor(width / 20)));
  const gap = 20 + Math.max(...names.map(textWidth));
  const across = Math.min(96, (width - gap - 30) / columns.length);
  const down = Math.max(1.5, Math.min(rows.length <= 6 ? 44 : 28, 440 / rows.length));
  const left = Math.max(gap + 18, (width - across * columns.length + gap) / 2);
  const box = { left, top: 8, width: across * columns.length, height: Math.max(48, down * rows.length) };
  const tall = box.height / rows.length;
  const { colour, key } = byValue(meaning, values.flat(), extent, ramp, width);
  const words = say ?? ((row, column) => number(values[row][column], 2));
  const count = rows.length * columns.length;
  const place = (/** @type {number} */ i) => [i % columns.length, Math.floor(i / columns.length)];
  const cells = filled(
    count,
    colour,
    (pen, i) => pen.rect(left + place(i)[0] * across, box.top + place(i)[1] * tall, across, tall),
    Math.min(across, tall) > 12 ? "#ffffff" : undefined,
  );
  const outlines = {
    trace: (/** @type {Pen} */ pen) =>
      frames.forEach(([c, r, w, h]) => pen.rect(left + c * across, box.top + r * tall, w * across, h * tall)),
    style: { stroke: "#d55e00", lineWidth: 2 },
  };
  const numbers = upTo(tall >= 16 && across >= 34 ? count : 0).map((i) => {
    const [c, r] = place(i);
    return lettering(words(r, c), left + (c + 0.5) * across, box.top + (r + 0.5) * tall, {
      align: "center",
      fontSize: 11,
      fill: inkOn(colour(i)),
    });
  });
  const named = categories(columns, box.width);
  const side = {
    ...named.axis,
    data: upTo(rows.length),
    inverse: true,
    axisLabel: ticks((index) => names[Number(index)], { interval: Math.ceil(13 / tall) - 1 }),
  };
  return compose({
    box,
    axes: [axis(x, named.gap, named.axis), axis(y, gap, side)],
    below: named.gap + 16,
    series: [painted([...cells, outlines])],
    texts: numbers.every((text) => textWidth(text.style.text) < across + 2) ? numbers : [],
    key,
    probe: (px, py) => {
      const at = cellAt(box, columns.length, rows.length, px, py);
      return at && { lines: [words(at[1], at[0]), `${y} ${rows[at[1]]}`, `${x} ${columns[at[0]]}`] };
    },
  });
}
