/** Colours that readers with any common colour blindness can tell apart, and the keys to them. */
import { extentOf, fraction } from "./numbers.js";
import { roundTicks } from "./scales.js";
import { clipped, numberIn, shortened } from "./text.js";

export const INK = "#1f2933";
export const FAINT = "#616e7c";
export const EMPTY = "#eceff2";
export const FONT = "Helvetica, Arial, sans-serif";

/** Okabe and Ito's set, with grey for black. */
export const HUES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#666666"];

/** Ramps whose lightness only rises or only falls. */
export const VIRIDIS = [
  "#440154",
  "#472d7b",
  "#3b528b",
  "#2c728e",
  "#21918c",
  "#28ae80",
  "#5ec962",
  "#addc30",
  "#fde725",
];
export const BLUES = ["#f7fbff", "#c6dbef", "#6baed6", "#2171b5", "#08306b"];
export const GREYS = ["#000000", "#ffffff"];

/** Few enough that a large map is a few paths, and enough that no step shows. */
const SHADES = 63;

/**
 * @param {string[]} ramp
 * @param {number} along from 0 to 1
 */
export function shade(ramp, along) {
  return echarts.color.lerp(Math.round(Math.min(1, Math.max(0, along)) * SHADES) / SHADES, ramp);
}

/**
 * Past the eighth, hues come round again in darker and lighter tints; charts then name things in text too.
 * @param {number} index
 */
export function hue(index) {
  const round = Math.floor(index / HUES.length) % 3;
  const base = HUES[index % HUES.length];
  return round === 0 ? base : echarts.color.lerp(0.5, [base, round === 1 ? "#000000" : "#ffffff"]);
}

/**
 * Dark or white, whichever can be read on a colour.
 * @param {string} colour
 */
export function inkOn(colour) {
  return echarts.color.lum(colour, 1) > 0.5 ? INK : "#ffffff";
}

/**
 * A piece of text, centred on its line.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {object} [style]
 */
export function lettering(text, x, y, style = {}) {
  const standard = { text, fill: INK, fontSize: 12, fontFamily: FONT, verticalAlign: "middle" };
  return { type: "text", x, y, z: 10, silent: true, style: { ...standard, ...style } };
}

/** @param {string} text */
export function textWidth(text) {
  return echarts.format.getTextRect(text, `12px ${FONT}`).width;
}

/**
 * @param {string} label
 * @param {number[]} edges the values at equal steps along it: its two ends, unless its scale is bent
 * @param {string[]} ramp
 * @param {number} width of the chart
 * @returns {Key}
 */
export function colourBar(label, edges, ramp, width) {
  const length = Math.min(260, width - 32);
  const left = (width - length) / 2;
  const stops = ramp.map((color, i) => ({ offset: i / (ramp.length - 1), color }));
  const fill = { type: "linear", x: 0, y: 0, x2: 1, y2: 0, colorStops: stops };
  const extent = extentOf(edges);
  const [low, high] = extent.map((end) => numberIn(end, extent));
  // A tick is left out where its label would touch another.
  const taken = [
    [0, textWidth(low)],
    [length - textWidth(high), length],
  ];
  const marks = (extent[0] < extent[1] ? roundTicks(edges, 0.08) : []).map(([text, place]) => {
    const span = [-1, 1].map((side) => place * length + (side * textWidth(text)) / 2);
    const fits = taken.every(([from, to]) => span[1] + 6 < from || span[0] - 6 > to);
    if (fits) taken.push(span);
    return { text: fits ? text : "", x: left + place * length };
  });
  return {
    height: 52,
    elements: (top) => [
      { type: "rect", silent: true, shape: { x: left, y: top + 6, width: length, height: 9 }, style: { fill } },
      lettering(low, left, top + 26, { fill: FAINT }),
      lettering(high, left + length, top + 26, { fill: FAINT, align: "right" }),
      ...marks
        .filter(({ text }) => text)
        .flatMap(({ text, x }) => [
          { type: "line", silent: true, shape: { x1: x, y1: top + 15, x2: x, y2: top + 19 }, style: { stroke: FAINT } },
          lettering(text, x, top + 26, { fill: FAINT, align: "center" }),
        ]),
      lettering(clipped(label, Math.floor(width / 6.5)), width / 2, top + 42, { align: "center" }),
    ],
  };
}

/** The corners of each mark that a curve's points may have, but the circle. */
const CORNERS = {
  rect: [
    [-4, -4],
    [4, -4],
    [4, 4],
    [-4, 4],
  ],
  triangle: [
    [0, -4.5],
    [4.5, 4.5],
    [-4.5, 4.5],
  ],
  diamond: [
    [0, -5],
    [5, 0],
    [0, 5],
    [-5, 0],
  ],
};

/** @typedef {"circle" | keyof typeof CORNERS} PointMark */

/** @type {PointMark[]} */
export const POINT_MARKS = ["circle", "rect", "triangle", "diamond"];

/**
 * @param {"line" | PointMark | undefined} mark none for an area
 * @param {number} x
 * @param {number} y
 * @param {string} fill
 */
function swatch(mark, x, y, fill) {
  const common = { silent: true, x, y, style: { fill } };
  if (mark === "circle") return { ...common, type: "circle", shape: { r: 4 } };
  if (mark && mark !== "line") return { ...common, type: "polygon", shape: { points: CORNERS[mark] } };
  const height = mark ? 2 : 12;
  return { ...common, type: "rect", shape: { x: -6, y: -height / 2, width: 12, height, r: mark ? 1 : 2 } };
}

/**
 * @param {{name: string, colour: string, mark?: "line" | PointMark}[]} entries
 * @param {number} width of the chart
 * @returns {Key}
 */
export function legend(entries, width) {
  const most = 40;
  const shown = entries.slice(0, most);
  if (entries.length > most) shown.push({ name: `and ${entries.length - most} more`, colour: "none" });
  let [x, line] = [0, 0];
  /** @type {number[]} */
  const ends = [];
  const names = shortened(
    shown.map(({ name }) => name),
    Math.floor((width - 40) / 6.5),
  );
  const placed = shown.map((entry, i) => {
    const name = names[i];
    const length = textWidth(name) + 32;
    if (x > 0 && x + length > width) [x, line] = [0, line + 1];
    ends[line] = x += length;
    return { ...entry, name, x: x - length, line };
  });
  return {
    height: entries.length === 0 ? 0 : 12 + 18 * ends.length,
    elements: (top) =>
      placed.flatMap(({ name, colour, mark, x, line }) => {
        const [left, y] = [x + (width - ends[line] + 14) / 2, top + 15 + 18 * line];
        return [swatch(mark, left + 6, y, colour), lettering(name, left + 17, y)];
      }),
  };
}

/**
 * @param {string} label
 * @param {(number | null)[]} values null for a thing that has none
 * @param {Extent} extent
 * @param {string[]} ramp
 * @param {number} width
 * @returns {Colouring}
 */
export function byValue(label, values, extent, ramp, width) {
  return {
    colour: (index) => {
      const value = values[index];
      return value === null || !Number.isFinite(value) ? EMPTY : shade(ramp, fraction(value, extent));
    },
    key: colourBar(label, extent, ramp, width),
  };
}
