/** Reference vectors, as images or as profiles. */
import { EMPTY, GREYS, HUES, INK, colourBar, hue, legend, shade } from "./colours.js";
import { curvePlot } from "./curves.js";
import { fieldCharts } from "./fields.js";
import { ofBranch } from "./maps.js";
import { extentOf, fraction, upTo, valueAt } from "./numbers.js";
import { polyline } from "./paint.js";
import { cellAt, compose } from "./plots.js";
import { clipped, number } from "./text.js";
import { clusterTitle, describeCode, isPlanar, tileMap, tilingOf } from "./tiles.js";

/** The most images along one side. */
const MOST_IMAGES = 32;

/**
 * @typedef {object} Picture how columns make an image
 * @property {number} across
 * @property {number} down
 * @property {number[][]} pixels each with x, y, a colour channel or -1 for grey, and its column
 * @property {boolean} [guessed]
 */

/**
 * Columns named as in pixel_3_5 or red_3_5 are pixels. So, perhaps, is a square number of numbered columns.
 * @param {string[]} columns
 * @returns {Picture | undefined}
 */
function pictureOf(columns) {
  const parts = columns.flatMap((name, column) => {
    const found = /^(?:(.*?)_?(\d{1,3})[_x](\d{1,3})|(red|green|blue))$/.exec(name);
    return found ? [{ column, stem: found[1] ?? found[4], y: Number(found[2] ?? 0), x: Number(found[3] ?? 0) }] : [];
  });
  const stems = [...new Set(parts.map(({ stem }) => stem))];
  const colours = ["red", "green", "blue"];
  const coloured = stems.length === 3 && stems.every((stem) => colours.includes(stem));
  // Questions and wells are numbered in the same way, so other names count only if there are many, and as a guess.
  const named = coloured || (stems.length === 1 && parts.length >= 4 && /^(pix(el)?|px|gr[ae]y)$/i.test(stems[0]));
  if (parts.length >= 0.9 * columns.length && (named || (stems.length === 1 && parts.length >= 64))) {
    const [xs, ys] = [extentOf(parts.map(({ x }) => x)), extentOf(parts.map(({ y }) => y))];
    const [across, down] = [xs[1] - xs[0] + 1, ys[1] - ys[0] + 1];
    const pixels = parts.map(({ column, stem, x, y }) => [
      x - xs[0],
      y - ys[0],
      coloured ? colours.indexOf(stem) : -1,
      column,
    ]);
    return across * down <= 2 * columns.length ? { across, down, pixels, guessed: !named } : undefined;
  }
  const side = Math.sqrt(columns.length);
  if (Number.isInteger(side) && side >= 8 && columns.every((name) => /^(x|pixel_?)?\d+$/.test(name))) {
    return {
      across: side,
      down: side,
      guessed: true,
      pixels: columns.map((_, c) => [c % side, Math.floor(c / side), -1, c]),
    };
  }
  return undefined;
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @returns {Chart[]}
 */
export function vectorCharts(branch, index) {
  if (branch.heaviest) return [];
  const picture = pictureOf(branch.vectors.columns);
  if (branch.fields && (!picture || picture.guessed)) {
    return fieldCharts(branch, index).map((chart) => ofBranch(chart, branch));
  }
  const charts = picture ? [images(branch, index, picture)] : [];
  if ((!picture || picture.guessed) && branch.width > 2) {
    charts.push(profiles(branch));
    if (isPlanar(branch) && branch.size <= 400 && branch.width <= 64 && !branch.vectors.codes) {
      charts.push(profileMap(branch, index));
    }
  }
  return charts.map((chart) => ofBranch(chart, branch));
}

/**
 * At most so many items, evenly spaced.
 * @param {number[]} items
 * @param {number} most
 */
function spaced(items, most) {
  const count = Math.min(items.length, most);
  return upTo(count).map((i) => items[Math.floor((i * items.length) / count)]);
}

/**
 * Some of the codes that have vectors, with their rows in the sheet.
 * @param {BranchViews} branch
 * @param {(codes: number[]) => number[]} choose
 */
function someCodes({ vectors, size }, choose) {
  const places = new Map((vectors.codes ?? upTo(size)).map((code, row) => [code, row]));
  const codes = choose([...places.keys()]);
  const remark = codes.length < size ? `${number(codes.length)} of the ${number(size)} codes are shown.` : undefined;
  return { codes, remark, rows: codes.map((code) => places.get(code) ?? 0) };
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @param {Picture} picture
 * @returns {Chart}
 */
function images(branch, index, picture) {
  const sheet = branch.vectors;
  const inPlace = branch.axes?.length === 2 && isPlanar(branch);
  const length = branch.axes?.[1]?.size ?? 1;
  const { rows, codes, remark } = someCodes(branch, (all) => {
    if (!inPlace) return spaced(all, MOST_IMAGES ** 2);
    const [lines, places] = [all.map((k) => k - (k % length)), all.map((k) => k % length)].map((indices) =>
      spaced([...new Set(indices)], MOST_IMAGES),
    );
    return lines.flatMap((line) => places.map((place) => line + place));
  });
  const across = inPlace ? new Set(codes.map((k) => k % length)).size : Math.ceil(Math.sqrt(2 * rows.length));
  const down = Math.ceil(rows.length / across);
  const extent = extentOf(
    rows.flatMap((row) => extentOf(picture.pixels.map((pixel) => valueAt(sheet, row, pixel[3])))),
  );
  const coloured = picture.pixels[0][2] >= 0;
  /** @type {Extent} */
  const levels = coloured && extent[1] > 2 && extent[1] <= 256 ? [0, 255] : extent;
  const guess = picture.guessed
    ? `, taking its ${sheet.columns.length} columns as ${picture.down} × ${picture.across} pixels`
    : "";
  return {
    id: "images",
    section: "vectors",
    size: across > 12 ? "wide" : undefined,
    title: "Code vectors as images",
    caption: `Each code's reference vector${guess}, ${inPlace ? "at its place on the map" : "in reading order"}.`,
    remark,
    draw: (width) => {
      const shift = (/** @type {number} */ line) => (inPlace && branch.staggered && !remark ? (line % 2) / 2 : 0);
      const aspect = picture.down / picture.across;
      const step = Math.min(80, (width - 8) / (across + shift(1)), 900 / down / aspect);
      const box = {
        left: (width - step * (across + shift(1))) / 2,
        top: 4,
        width: step * across,
        height: step * aspect * down,
      };
      const size = { width: 0.92 * step, height: 0.92 * step * aspect };
      const corner = (/** @type {number} */ i) => [
        step * ((i % across) + shift(Math.floor(i / across))),
        step * aspect * Math.floor(i / across),
      ];
      const mosaic = document.createElement("canvas");
      const whole = { width: step * (across + shift(1)), height: box.height };
      [mosaic.width, mosaic.height] = [2 * whole.width, 2 * whole.height];
      const pen = /** @type {CanvasRenderingContext2D} */ (mosaic.getContext("2d"));
      pen.imageSmoothingEnabled = false;
      const stamp = document.createElement("canvas");
      [stamp.width, stamp.height] = [picture.across, picture.down];
      rows.forEach((row, i) => {
        stamp.getContext("2d")?.putImageData(
          pixelsOf(picture, (c) => fraction(valueAt(sheet, row, c), levels)),
          0,
          0,
        );
        pen.drawImage(
          stamp,
          Math.round(2 * corner(i)[0]),
          Math.round(2 * corner(i)[1]),
          Math.round(2 * size.width),
          Math.round(2 * size.height),
        );
      });
      return compose({
        box,
        series: [],
        texts: [{ type: "image", silent: true, style: { image: mosaic, x: box.left, y: box.top, ...whole } }],
        key: colourBar(coloured ? "value of each colour channel" : "value", levels, GREYS, width),
        probe: (x, y) => {
          const at = cellAt(box, across, down, x - step * shift(Math.floor(((y - box.top) / box.height) * down)), y);
          const code = at && codes[at[1] * across + at[0]];
          return code === undefined
            ? undefined
            : { lines: describeCode(branch, code), target: { branch: index, code } };
        },
      });
    },
  };
}

/**
 * @param {Picture} picture
 * @param {(column: number) => number} level from 0 to 1; a missing one leaves its pixel clear
 */
function pixelsOf({ across, down, pixels }, level) {
  const image = new ImageData(across, down);
  pixels.forEach(([x, y, channel, column]) => {
    const at = 4 * (y * across + x);
    image.data.fill(255 * level(column), at + Math.max(0, channel), at + (channel < 0 ? 3 : channel + 1));
    image.data[at + 3] = Number.isNaN(level(column)) ? 0 : 255;
  });
  return image;
}

/**
 * Each column's range over the codes.
 * @param {BranchViews} branch
 * @param {number[]} rows
 */
function columnExtents({ vectors }, rows) {
  return vectors.columns.map((_, c) => extentOf(rows.map((row) => valueAt(vectors, row, c))));
}

/**
 * A legend's entries for the clusters, or else the labels, of some codes.
 * @param {BranchViews} branch
 * @param {number[]} codes
 * @param {(group: number) => string} colourOf
 */
function groupEntries(branch, codes, colourOf) {
  const { clusters, labels, classes } = branch;
  const groups = clusters ?? labels;
  const present = groups ? [...new Set(codes.map((code) => groups[code]))].sort((a, b) => a - b) : [];
  return present.map((g) => ({ name: clusters ? clusterTitle(branch, g) : (classes?.[g] ?? ""), colour: colourOf(g) }));
}

/**
 * @param {BranchViews} branch
 * @returns {Chart}
 */
function profiles(branch) {
  const sheet = branch.vectors;
  const columns = sheet.columns.slice(0, 2000);
  const { rows, codes, remark } = someCodes(branch, (all) =>
    spaced(all, Math.min(200, Math.ceil(20000 / columns.length))),
  );
  const groups = branch.clusters ?? branch.labels;
  const extents = columnExtents(branch, rows);
  const spans = extentOf(extents.map(([low, high]) => Math.max(Math.abs(low), Math.abs(high)) || null));
  const scaled = columns.length <= 100 && spans[1] > 20 * spans[0];
  const part = columns.length < branch.width ? ` the first ${number(columns.length)} of` : "";
  return {
    id: "profiles",
    section: "vectors",
    title: "Code vectors as profiles",
    caption: `A line for each code, across${part} the columns.${scaled ? " Their sizes differ, so each is scaled to its own range." : ""}`,
    remark,
    draw: (width) => {
      const curves = rows.map((row, i) => ({
        name: `code ${codes[i]}`,
        colour: groups
          ? hue(groups[codes[i]])
          : rows.length <= HUES.length
            ? hue(i)
            : echarts.color.modifyAlpha(HUES[0], 0.5),
        points: columns.map((_, c) => [
          c,
          scaled ? fraction(valueAt(sheet, row, c), extents[c]) : valueAt(sheet, row, c),
        ]),
      }));
      const entries = groupEntries(branch, codes, hue);
      const key = groups || rows.length > HUES.length ? legend(entries, width) : undefined;
      return curvePlot(width, {
        x: "column",
        y: scaled ? "place in the column's range" : "value",
        levels: columns,
        curves,
        key,
      });
    },
  };
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @returns {Chart}
 */
function profileMap(branch, index) {
  const { columns } = branch.vectors;
  const extents = columnExtents(branch, upTo(branch.size));
  const groups = branch.clusters ?? branch.labels;
  return {
    id: "profile-map",
    section: "vectors",
    title: "Profiles on the map",
    caption: "Each code's profile at its place, with every column scaled to its own range.",
    remark: tilingOf(branch).remark,
    draw: (width) => {
      const tint = (/** @type {number} */ group) => shade([hue(group), "#ffffff"], 0.75);
      const name = `${clipped(columns[0], 18)} to ${clipped(columns[columns.length - 1], 18)}`;
      const colouring = {
        colour: (/** @type {number} */ k) => (groups ? tint(groups[k]) : EMPTY),
        key: legend([{ name, colour: INK, mark: "line" }, ...groupEntries(branch, upTo(branch.size), tint)], width),
      };
      return tileMap(width, {
        branch,
        index,
        colouring,
        glyph: (k, [x, y], step, pen) => {
          const level = (/** @type {number} */ c) => fraction(valueAt(branch.vectors, k, c), extents[c]);
          polyline(
            pen,
            columns.map((_, c) => [
              x + 0.76 * step * (c / (columns.length - 1) - 0.5),
              y + 0.6 * step * (0.5 - level(c)),
            ]),
          );
        },
      });
    },
  };
}
