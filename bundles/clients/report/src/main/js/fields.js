/** Reference vectors as fields on their grid, each at its code's place on the map. */
import { EMPTY, FAINT, VIRIDIS, colourBar, lettering, shade } from "./colours.js";
import { extentOf, fraction, total, upTo } from "./numbers.js";
import { compose } from "./plots.js";
import { number, numberIn, percent } from "./text.js";
import { describeCode, isPlanar } from "./tiles.js";

/** Brewer's blue to red, which is white at zero. */
const DIVERGING = ["#053061", "#2166ac", "#4393c3", "#92c5de", "#f7f7f7", "#f4a582", "#d6604d", "#b2182b", "#67001f"];

const MASKED = "#b8c0c8";

/** The level of a missing value. The others spread over the field's extent. */
const MISSING = 65535;

/** The height of the line over each picture, and the least width of a picture that has one. */
const [HEADING, HEADED] = [16, 56];

/**
 * @param {FieldViews} field
 * @returns {Float64Array} by code, and then by cell
 */
function valuesOf({ levels, extent: [low, high] }) {
  const text = atob(levels);
  const stored = new Uint16Array(new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)).buffer);
  return Float64Array.from(stored, (level) => (level === MISSING ? NaN : low + ((high - low) * level) / (MISSING - 1)));
}

/**
 * Each value less its cell's mean over the codes, which count by their rows if those are known.
 * @param {Float64Array} values
 * @param {number[]} weights one for each code that has values
 */
function departures(values, weights) {
  const [cells, whole] = [values.length / weights.length, total(weights)];
  const means = new Float64Array(cells);
  values.forEach((value, i) => (means[i % cells] += (value * weights[Math.floor(i / cells)]) / whole));
  return values.map((value, i) => value - means[i % cells]);
}

/**
 * Whether a field is named as an anomaly, or lies well to both sides of zero.
 * @param {FieldViews} field
 */
function diverges({ title, extent: [low, high] }) {
  return /anomal/i.test(title) || Math.min(-low, high) > 0.1 * Math.max(-low, high);
}

/**
 * A coordinate in words.
 * @param {FieldAxis} axis
 * @param {number} index
 */
function position({ name, units, values }, index) {
  const value = values[index];
  if (units === "degrees_north") return `${number(Math.abs(value))}°${value < 0 ? "S" : "N"}`;
  const east = value - 360 * Math.ceil((value - 180) / 360);
  return units === "degrees_east" ? `${number(Math.abs(east))}°${east < 0 ? "W" : "E"}` : `${name} ${number(value)}`;
}

/**
 * A chart for each field. One that is no anomaly gets a second, since its patterns may differ little beside their mean.
 * @param {BranchViews} branch
 * @param {number} index
 * @returns {Chart[]}
 */
export function fieldCharts(branch, index) {
  return (branch.fields ?? []).flatMap((field) => {
    const values = valuesOf(field);
    const ends = (/** @type {FieldAxis} */ axis) => `${position(axis, 0)} to ${position(axis, axis.values.length - 1)}`;
    const across = field.x.units === "degrees_east" ? "eastwards" : "across";
    const frame = `Each picture runs ${across} from ${ends(field.x)}, and down from ${ends(field.y)}.`;
    const place = isPlanar(branch) ? "at its place on the map" : "in reading order";
    const charts = [
      patterns(branch, index, field, values, diverges(field), {
        id: `field.${field.name}`,
        title: `Patterns of ${field.name}`,
        caption: `Each code's reference vector, ${place}, on one colour scale. ${frame}`,
      }),
    ];
    if (!diverges(field) && field.codes.length > 1) {
      const weights = field.codes.map((code) => branch.weights?.[code] ?? 1);
      charts.push(
        patterns(branch, index, field, departures(values, total(weights) > 0 ? weights : weights.map(() => 1)), true, {
          id: `departures.${field.name}`,
          title: `Patterns of ${field.name}, less their mean`,
          caption: `How each pattern differs from the mean of them all. ${frame}`,
        }),
      );
    }
    return charts;
  });
}

/**
 * Each picture's column and row. A hexagonal map's odd rows are half a column further on.
 * @param {BranchViews} branch
 * @param {number[]} codes
 * @returns {number[][]}
 */
function placesOf(branch, codes) {
  if (branch.axes?.length !== 2 || !isPlanar(branch)) {
    const across = Math.ceil(Math.sqrt(codes.length));
    return codes.map((_, i) => [i % across, Math.floor(i / across)]);
  }
  const length = branch.axes[1].size;
  const across = new Set(codes.map((code) => code % length)).size;
  const shift = branch.staggered && codes.length === branch.size ? 0.5 : 0;
  return codes.map((_, i) => [(i % across) + shift * (Math.floor(i / across) % 2), Math.floor(i / across)]);
}

/**
 * Paints each picture at twice the screen's resolution, on one canvas.
 * @param {FieldViews} field
 * @param {(index: number) => number[]} colourOf a value's red, green and blue
 * @param {Box[]} boxes
 * @param {{width: number, height: number}} whole
 */
function mosaicOf({ x, y }, colourOf, boxes, whole) {
  const [mosaic, stamp] = [document.createElement("canvas"), document.createElement("canvas")];
  [mosaic.width, mosaic.height] = [2 * whole.width, 2 * whole.height];
  [stamp.width, stamp.height] = [x.values.length, y.values.length];
  const pen = /** @type {CanvasRenderingContext2D} */ (mosaic.getContext("2d"));
  pen.imageSmoothingEnabled = stamp.width > boxes[0].width;
  pen.strokeStyle = FAINT;
  const image = new ImageData(stamp.width, stamp.height);
  image.data.fill(255);
  const cells = stamp.width * stamp.height;
  boxes.forEach(({ left, top, width, height }, i) => {
    for (let cell = 0; cell < cells; cell++) image.data.set(colourOf(i * cells + cell), 4 * cell);
    stamp.getContext("2d")?.putImageData(image, 0, 0);
    const [a, b, c, d] = [left, top, width, height].map((length) => Math.round(2 * length));
    pen.drawImage(stamp, a, b, c, d);
    pen.strokeRect(a, b, c, d);
  });
  return mosaic;
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @param {FieldViews} field
 * @param {Float64Array} values
 * @param {boolean} diverging
 * @param {Pick<Chart, "id" | "title" | "caption">} words
 * @returns {Chart}
 */
function patterns(branch, index, field, values, diverging, words) {
  const { codes, x, y, units } = field;
  const places = placesOf(branch, codes);
  const [across, down] = [0, 1].map((c) => extentOf(places.map((place) => place[c]))[1] + 1);
  const reach = extentOf(Array.from(values));
  const most = Math.max(-reach[0], reach[1]);
  /** @type {Extent} */
  const own = diverging ? [-most, most] : reach;
  const ramp = diverging ? DIVERGING : VIRIDIS;
  const rgb = (/** @type {string} */ colour) => (echarts.color.parse(colour) ?? []).slice(0, 3);
  const [palette, masked] = [upTo(256).map((i) => rgb(shade(ramp, i / 255))), rgb(diverging ? MASKED : EMPTY)];
  const { weights } = branch;
  const remarks = [
    values.some(Number.isNaN) && "Grey cells have no value.",
    codes.length < branch.size && `${number(codes.length)} of the ${number(branch.size)} codes are shown.`,
    field.stride > 1 && `One cell in ${field.stride} is shown along each axis.`,
  ];
  return {
    ...words,
    section: "patterns",
    size: "wide",
    remark: remarks.filter(Boolean).join(" "),
    extent: own,
    draw: (width, extent = own) => {
      const step = Math.min(420, (width - 2) / across, Math.max(960 / down, 40) / field.aspect);
      const heading = step >= HEADED ? HEADING : 0;
      const size = { width: 0.96 * step, height: 0.96 * step * field.aspect };
      const pitch = heading + size.height + 0.04 * step;
      const start = (width - step * (across - 0.04)) / 2;
      const boxes = places.map(([c, r]) => ({ left: start + c * step, top: 1 + heading + r * pitch, ...size }));
      const whole = { width, height: Math.ceil(down * pitch + 2) };
      const colourOf = (/** @type {number} */ i) =>
        Number.isNaN(values[i])
          ? masked
          : palette[Math.round(255 * Math.max(0, Math.min(1, fraction(values[i], extent))))];
      const image = mosaicOf(field, colourOf, boxes, whole);
      const headings = boxes.slice(0, heading ? boxes.length : 0).map(({ left, top }, i) => {
        const share = weights && step > 1.6 * HEADED ? `: ${percent(weights[codes[i]] / total(weights))}` : "";
        return lettering(`code ${codes[i]}${share}`, left, top - HEADING / 2, { fontSize: 11 });
      });
      return compose({
        box: { left: 0, top: 0, ...whole },
        series: [],
        texts: [{ type: "image", silent: true, style: { image, x: 0, y: 0, ...whole } }, ...headings],
        key: colourBar(units ? `${field.title} (${units})` : field.title, extent, ramp, width),
        probe: (px, py) => {
          const i = boxes.findIndex(
            ({ left, top }) => px >= left && px < left + size.width && py >= top && py < top + size.height,
          );
          if (i < 0) return undefined;
          const column = Math.floor(((px - boxes[i].left) / size.width) * x.values.length);
          const row = Math.floor(((py - boxes[i].top) / size.height) * y.values.length);
          const value = values[(i * y.values.length + row) * x.values.length + column];
          const said = Number.isNaN(value) ? "no value" : `${numberIn(value, own)} ${units}`.trim();
          const lines = describeCode(branch, codes[i]);
          lines.splice(1, 0, `${position(y, row)}, ${position(x, column)}: ${said}`);
          return { lines, target: { branch: index, code: codes[i] } };
        },
      });
    },
  };
}
