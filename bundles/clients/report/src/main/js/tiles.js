/** Lays a lattice out as tiles, and draws it. */
import { axis, ticks } from "./axes.js";
import { FAINT, INK, inkOn, lettering, textWidth } from "./colours.js";
import { cheapest, extentOf, total, upTo, valueAt } from "./numbers.js";
import { filled, painted, polyline } from "./paint.js";
import { compose } from "./plots.js";
import { counted, number, numberIn, percent } from "./text.js";

/**
 * @typedef {object} Tiling in lattice steps, with y downwards
 * @property {number[][]} centres
 * @property {number[][]} corners of a tile, about its centre
 * @property {string[]} [names] of the horizontal and the vertical axis, if they mean something
 * @property {number} [pitch] the distance between rows
 * @property {{text: string, at: number[], room: number}[]} [headings] one over each slice, with the width it may take
 * @property {string} [remark] on how to read it
 */

/** @param {number} sides */
function regularPolygon(sides) {
  const radius = 0.5 / Math.cos(Math.PI / sides);
  return upTo(sides).map((i) => [Math.cos, Math.sin].map((part) => radius * part(((2 * i + 1) * Math.PI) / sides)));
}

/**
 * Whether a branch's codes spread over a plane.
 * @param {BranchViews} branch
 */
export function isPlanar(branch) {
  return Boolean(branch.positions) || (branch.axes ?? []).filter(({ size }) => size > 1).length > 1;
}

/**
 * @param {BranchViews} branch
 * @returns {Tiling}
 */
export function tilingOf(branch) {
  const { axes = [], positions, size } = branch;
  if (positions) {
    const steps = positions.slice(1).map(([y, x]) => Math.hypot(x - positions[0][1], y - positions[0][0]));
    const step = extentOf(steps.filter((distance) => distance > 0))[0] || 1;
    const remark = `Down: ${branch.coordinates?.[0]}; across: ${branch.coordinates?.[1]}.`;
    return { centres: positions.map(([y, x]) => [x / step, y / step]), corners: regularPolygon(16), remark };
  }
  if (!isPlanar(branch)) {
    const across = size <= 16 ? size : Math.ceil(Math.sqrt(2 * size));
    const centres = upTo(size).map((k) => [k % across, Math.floor(k / across)]);
    return { centres, corners: regularPolygon(4), remark: "Codes are in reading order." };
  }
  const [rows, columns] = axes.slice(-2);
  const pitch = branch.staggered ? Math.sqrt(3) / 2 : 1;
  const slice = rows.size * columns.size;
  const across = Math.ceil(Math.sqrt(size / slice));
  const centres = upTo(size).map((k) => {
    const [layer, row] = [Math.floor(k / slice), Math.floor((k % slice) / columns.size)];
    const x = (k % columns.size) + (branch.staggered ? (row % 2) / 2 : 0);
    return [x + (layer % across) * (columns.size + 1), row * pitch + Math.floor(layer / across) * (rows.size + 1)];
  });
  const corners = regularPolygon(branch.staggered ? 6 : 4);
  if (axes.length > 2) {
    const headings = upTo(size / slice).map((layer) => {
      const [x, y] = centres[layer * slice];
      const text = placeOf(branch, layer * slice, " = ")
        .slice(0, -2)
        .join(", ");
      return { text, at: [x + (columns.size - 1) / 2, y - 0.5], room: columns.size + 1 };
    });
    const remark = `Each block is a slice, in reading order. Down: ${rows.name}; across: ${columns.name}.`;
    return { centres, corners, headings, remark };
  }
  return { centres, corners, pitch, names: [columns, rows].map(({ name, wraps }) => name + (wraps ? " (wraps)" : "")) };
}

/**
 * A code's index on each axis, with the axis's name.
 * @param {BranchViews} branch
 * @param {number} code
 */
function placeOf({ axes = [] }, code, between = " ") {
  let rest = code;
  const place = axes.toReversed().map(({ name, size }) => {
    const index = rest % size;
    rest = Math.floor(rest / size);
    return `${name}${between}${index}`;
  });
  return place.reverse();
}

/**
 * What a tooltip says about a code.
 * @param {BranchViews} branch
 * @param {number} code
 */
export function describeCode(branch, code) {
  const { counts, weights, labels, classes, purities, clusters, heights } = branch;
  const place = placeOf(branch, code);
  const lines = [`code ${code}${place.length > 1 ? ` (${place.join(", ")})` : ""}`];
  if (counts && weights) lines.push(`${counted(counts[code], "row")}, ${percent(weights[code] / total(weights))}`);
  if (labels && classes && purities) {
    const support = purities[code] > 0 ? percent(purities[code]) : "from the nearest labelled code";
    lines.push(`label ${classes[labels[code]]} (${support})`);
  }
  if (clusters) lines.push(clusterTitle(branch, clusters[code]));
  if (heights) lines.push(`distance to neighbours ${number(heights[code], 3)}`);
  const sheet = branch.vectors;
  if (!sheet.codes && sheet.columns.length <= 8) {
    sheet.columns.forEach((name, c) => {
      const value = valueAt(sheet, code, c);
      lines.push(`${name} ${numberIn(value, extentOf([value, sheet.centres[c]]), 4)}`);
    });
  }
  return lines;
}

/**
 * The sides of tiles that lie between two groups.
 * @param {Tiling} tiling
 * @param {number[]} groups
 */
function borders({ centres, corners }, groups) {
  /** @type {Map<string, number>} */
  const owners = new Map();
  return centres.flatMap(([x, y], code) =>
    corners.flatMap((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const middle = `${Math.round(8 * x + 4 * (from[0] + to[0]))} ${Math.round(8 * y + 4 * (from[1] + to[1]) + 0.01)}`;
      const other = owners.get(middle);
      owners.set(middle, groups[code]);
      return other === undefined || other === groups[code] ? [] : [[from, to].map(([dx, dy]) => [x + dx, y + dy])];
    }),
  );
}

/**
 * Draws a branch's lattice.
 * @param {number} width
 * @param {object} map
 * @param {BranchViews} map.branch
 * @param {number} map.index of the branch
 * @param {Colouring} map.colouring
 * @param {(code: number) => string} [map.word] to write on a tile, if all such words fit
 * @param {Map<number, string>} [map.tags] words to write over some tiles, whether they fit or not
 * @param {(code: number) => string} [map.detail] one more line for the tooltip
 * @param {number[]} [map.groups] to draw borders between
 * @param {(code: number, centre: number[], step: number, pen: Pen) => void} [map.glyph] a line drawing on each tile
 * @param {boolean} [map.bare] whether to leave out the axes
 */
export function tileMap(width, { branch, index, colouring, word, tags, detail, groups, glyph, bare }) {
  const tiling = tilingOf(branch);
  const { centres, corners, pitch = 1 } = tiling;
  const names = bare ? undefined : tiling.names;
  const [xs, ys] = [0, 1].map((c) => {
    const [low, high] = extentOf(centres.map((centre) => centre[c]));
    const half = extentOf(corners.map((corner) => corner[c]))[1] + 0.06;
    return [low - half, high + half];
  });
  const margin = names ? 46 : 4;
  const step = Math.min(84, (width - margin - 6) / (xs[1] - xs[0]), (bare ? 300 : 620) / (ys[1] - ys[0]));
  const [across, height] = [step * (xs[1] - xs[0]), step * (ys[1] - ys[0])];
  const headings = tiling.headings ?? [];
  const headed = step >= 12 && headings.length > 0 && headings.every(({ text, room }) => textWidth(text) < room * step);
  const box = { left: Math.max(margin, (width - across) / 2), top: headed ? 18 : 6, width: across, height };
  const pixel = (/** @type {number[]} */ [x, y]) => [box.left + (x - xs[0]) * step, box.top + (y - ys[0]) * step];
  const points = centres.map(pixel);
  const outline = (/** @type {number} */ k) =>
    corners.map(([dx, dy]) => [points[k][0] + dx * step, points[k][1] + dy * step]);
  const tile = (/** @type {Pen} */ pen, /** @type {number} */ k) => {
    polyline(pen, outline(k));
    pen.closePath();
  };
  const layers = filled(branch.size, colouring.colour, tile, step > 14 ? "#ffffff" : undefined);
  if (glyph) {
    layers.push({
      trace: (pen) => points.forEach((centre, k) => glyph(k, centre, step, pen)),
      style: { stroke: INK, lineWidth: 1.2 },
    });
  }
  if (groups && tiling.names) {
    const sides = borders(tiling, groups).map((side) => side.map(pixel));
    layers.push({
      trace: (pen) => sides.forEach((side) => polyline(pen, side)),
      style: { stroke: INK, lineWidth: step > 14 ? 1.8 : 1 },
    });
  }
  const fontSize = Math.min(12, Math.floor(step * 0.48));
  const words = word && fontSize >= 8 ? upTo(branch.size).map(word) : [];
  const fit = words.length > 0 && words.every((text) => (textWidth(text) * fontSize) / 12 <= 0.92 * step);
  const texts = fit
    ? words.flatMap((text, k) =>
        text
          ? [
              lettering(text, points[k][0], points[k][1], {
                align: "center",
                fontSize,
                fill: inkOn(colouring.colour(k)),
              }),
            ]
          : [],
      )
    : [...(tags ?? [])].map(([k, text]) => {
        const half = textWidth(text) / 2 + 6;
        const x = Math.min(Math.max(points[k][0], box.left + half), box.left + across - half);
        return lettering(text, x, points[k][1], {
          align: "center",
          backgroundColor: "rgba(255,255,255,0.88)",
          lineHeight: 13,
          padding: [2, 4],
          borderRadius: 3,
        });
      });
  for (const { text, at } of headed ? headings : []) {
    const [x, y] = pixel(at);
    texts.push(lettering(text, x, y - Math.min(9, step / 2), { align: "center", fill: FAINT }));
  }
  const indexAxis = (/** @type {string} */ name, /** @type {number[]} */ [min, max], inverse = false) => {
    const count = branch.axes?.[inverse ? 0 : 1].size ?? 0;
    const axisLabel = ticks((at) => (at < count ? String(at) : ""), {
      showMinLabel: false,
      showMaxLabel: false,
      margin: 4,
    });
    const hidden = { show: false };
    const splitNumber = Math.max(2, Math.min(6, Math.floor((inverse ? height : across) / 50)));
    return axis(name, inverse ? 28 : 22, {
      min,
      max,
      inverse,
      minInterval: 1,
      splitNumber,
      axisLabel,
      axisLine: hidden,
      axisTick: hidden,
      splitLine: hidden,
      nameTextStyle: { color: FAINT },
    });
  };
  return compose({
    box,
    axes: names && [
      indexAxis(names[0], xs),
      indexAxis(
        names[1],
        ys.map((y) => y / pitch),
        true,
      ),
    ],
    below: names ? 36 : 2,
    series: [painted(layers)],
    texts,
    key: colouring.key,
    probe: (x, y) => {
      const away = (/** @type {number[]} */ point) => Math.hypot(point[0] - x, point[1] - y);
      const code = cheapest(points, away);
      if (away(points[code]) > step * Math.hypot(...corners[0])) return undefined;
      const lines = describeCode(branch, code);
      if (detail) lines.splice(1, 0, detail(code));
      return { lines, target: { branch: index, code }, outline: outline(code) };
    },
  });
}

/**
 * What to call a cluster in a sentence or a legend.
 * @param {BranchViews} branch
 * @param {number} cluster
 */
export function clusterTitle({ clusterNames }, cluster) {
  return clusterNames?.[cluster] || `cluster ${cluster}`;
}

/** @param {BranchViews} branch */
export function clusterTitles(branch) {
  return upTo(branch.clusters ? extentOf(branch.clusters)[1] + 1 : 0).map((cluster) => clusterTitle(branch, cluster));
}

/**
 * The same where it is plain that clusters are meant, as on an axis.
 * @param {BranchViews} branch
 * @param {number} cluster
 */
export function clusterLabel({ clusterNames }, cluster) {
  return clusterNames?.[cluster] || String(cluster);
}
