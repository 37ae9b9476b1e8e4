/** Colours that readers with any common colour blindness can tell apart, and the keys to them. */
import { fraction } from "./numbers.js";
import { clipped, numberIn } from "./text.js";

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
 * @param {Extent} extent
 * @param {string[]} ramp
 * @param {number} width of the chart
 * @returns {Key}
 */
export function colourBar(label, extent, ramp, width) {
  const length = Math.min(260, width - 32);
  const left = (width - length) / 2;
  const stops = ramp.map((color, i) => ({ offset: i / (ramp.length - 1), color }));
  const fill = { type: "linear", x: 0, y: 0, x2: 1, y2: 0, colorStops: stops };
  return {
    height: 52,
    elements: (top) => [
      { type: "rect", silent: true, shape: { x: left, y: top + 6, width: length, height: 9 }, style: { fill } },
      lettering(numberIn(extent[0], extent), left, top + 25, { fill: FAINT }),
      lettering(numberIn(extent[1], extent), left + length, top + 25, { fill: FAINT, align: "right" }),
      lettering(clipped(label, Math.floor(width / 6.5)), width / 2, top + 41, { align: "center" }),
    ],
  };
}

/**
 * @param {{name: string, colour: string, mark?: "line" | "dot"}[]} entries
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
  const placed = shown.map((entry) => {
    const name = clipped(entry.name, Math.floor((width - 40) / 6.5));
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
        const [across, height] = mark === "line" ? [13, 2] : mark === "dot" ? [8, 8] : [12, 12];
        const shape = { x: left + (12 - across) / 2, y: y - height / 2, width: across, height, r: mark ? 4 : 2 };
        return [{ type: "rect", silent: true, shape, style: { fill: colour } }, lettering(name, left + 17, y)];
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
