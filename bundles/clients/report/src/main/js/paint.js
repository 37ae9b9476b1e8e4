/** Shapes that are traced in pixels, a layer for each colour. */
import { grouped, upTo } from "./numbers.js";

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
  const known = points.filter(([, y]) => !Number.isNaN(y));
  known.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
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
