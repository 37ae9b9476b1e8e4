/** The codes, the mesh and the cells over data of one or two columns. */
import { fixedAxis, gapFor } from "./axes.js";
import { INK, legend } from "./colours.js";
import { cheapest, extentOf, fraction, grouped, upTo } from "./numbers.js";
import { disc, painted, polyline } from "./paint.js";
import { compose, plotBox } from "./plots.js";
import { number, numberIn } from "./text.js";
import { describeCode } from "./tiles.js";

const DATA = "#56b4e9";
const CODES = "#d55e00";
const CELLS = "#7b8794";

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function spaceCharts(views) {
  const { space, branches = [] } = views;
  if (!space) return [];
  const sentences = [
    space.cells ? "A cell holds the points whose likeliest code is the same." : "",
    branches.length > 1 ? "Each point is a pair of reference vectors, one from each branch." : "",
    space.drawn ? `The rows are a random sample of ${number(space.shown)} from ${number(views.charted)}.` : "",
    space.inDataUnits ? "" : "The axes are those after the transforms.",
  ];
  /** @type {Chart["draw"]} */
  const draw = (width, _, frame) =>
    (space.columns.length === 1 ? overLine : overPlane)(width, rewound(space, frame), branches);
  const frames = space.film?.map(({ epoch }) => (epoch === 0 ? "the start" : `epoch ${number(epoch)}`));
  const title = space.shown > 0 ? "Codes over the data" : "Codes";
  return [{ id: "space", section: "maps", title, caption: sentences.filter(Boolean).join(" "), frames, draw }];
}

/**
 * The space as it was in a frame of its film. Only the last has cells.
 * @param {Space} space
 * @param {number | undefined} frame
 * @returns {Space}
 */
function rewound(space, frame) {
  const { film = [], low, high, steps } = space;
  if (frame === undefined || frame >= film.length - 1) return space;
  const codes = space.codes.map((_, k) =>
    low.map((start, c) => start + ((high[c] - start) * film[frame].places[k * low.length + c]) / steps),
  );
  return { ...space, codes, cells: undefined, rewound: true };
}

/**
 * @param {Space} space
 * @param {number} column
 * @returns {Extent}
 */
function padded({ low, high }, column) {
  const margin = 0.025 * (high[column] - low[column]);
  return [low[column] - margin, high[column] + margin];
}

/** @param {number[]} runs */
function unrolled(runs) {
  return upTo(runs.length / 2).flatMap((i) => Array(runs[2 * i + 1]).fill(runs[2 * i]));
}

/**
 * Finds the code that is drawn nearest to a point.
 * @param {Space} space
 * @param {BranchViews[]} branches
 * @param {number[][]} points
 * @returns {Drawing["probe"]}
 */
function codeProbe(space, branches, points) {
  return (x, y) => {
    const away = (/** @type {number[]} */ point) => Math.hypot(point[0] - x, point[1] - y);
    const code = cheapest(points, away);
    if (away(points[code]) > 24) return undefined;
    const outline = upTo(12).map((i) =>
      [Math.cos, Math.sin].map((part, c) => points[code][c] + 7 * part((i * Math.PI) / 6)),
    );
    const values = space.columns.map(
      (name, c) => `${name} ${numberIn(space.codes[code][c], padded(space, c), space.rewound ? 3 : 4)}`,
    );
    // Its rows, label and neighbours are known only for the final codebook.
    if (space.rewound) return { lines: [`code ${code}, in this frame`, ...values], outline };
    if (branches.length === 1) return { lines: describeCode(branches[0], code), target: { branch: 0, code }, outline };
    const pair = [Math.floor(code / branches[1].size), code % branches[1].size];

    return { lines: [branches.map(({ name }, b) => `${name}: code ${pair[b]}`).join(", "), ...values], outline };
  };
}

/**
 * @param {Space} space
 * @param {number} width
 */
function spaceKey(space, width) {
  /** @type {Parameters<typeof legend>[0]} */
  const entries = [{ name: "codes", colour: CODES, mark: "circle" }];
  if (space.shown > 0) entries.unshift({ name: "rows", colour: DATA, mark: space.dots ? "circle" : undefined });
  if (space.mesh.length > 0) entries.push({ name: "mesh", colour: INK, mark: "line" });
  if (space.side) entries.push({ name: "cell borders", colour: CELLS, mark: "line" });
  return legend(entries, width);
}

/**
 * @param {Space} space
 * @param {number[][]} points
 * @returns {Layer[]}
 */
function meshAndCodes({ mesh }, points) {
  const radius = Math.max(0.8, Math.min(4.5, 32 / Math.sqrt(points.length)));
  const edges = upTo(mesh.length / 2).map((i) => [points[mesh[2 * i]], points[mesh[2 * i + 1]]]);
  return [
    {
      trace: (pen) => edges.forEach((edge) => polyline(pen, edge)),
      style: { stroke: INK, lineWidth: Math.min(1.2, radius / 3) },
    },
    {
      trace: (pen) => points.forEach((point) => disc(pen, point, radius)),
      style: { fill: CODES, stroke: radius > 2 ? "#ffffff" : "none", lineWidth: 0.8 },
    },
  ];
}

/**
 * Borders through a raster of codes: in each square of four pixels, they join the middles of the sides that differ.
 * @param {number[]} raster
 * @param {number} side
 */
function contours(raster, side) {
  const lines = [];
  for (let y = 0; y + 1 < side; y++) {
    for (let x = 0; x + 1 < side; x++) {
      const [a, b, c, d] = [0, 1, side + 1, side].map((offset) => raster[y * side + x + offset]);
      if (a === b && b === c && c === d) continue;
      const middles = [
        [x + 1, y + 0.5],
        [x + 1.5, y + 1],
        [x + 1, y + 1.5],
        [x + 0.5, y + 1],
      ];
      const crossed = middles.filter((_, i) => [a !== b, b !== c, c !== d, d !== a][i]);
      lines.push(...(crossed.length === 2 ? [crossed] : crossed.map((middle) => [middle, [x + 1, y + 1]])));
    }
  }
  return lines;
}

/**
 * @param {number} width
 * @param {Space} space
 * @param {BranchViews[]} branches
 */
function overPlane(width, space, branches) {
  const { low, high, dots = [], steps, cells, side = 1 } = space;
  const [xs, ys] = [padded(space, 0), padded(space, 1)];
  const gap = gapFor(ys);
  // Columns of like range share a scale, so that a circle looks round.
  const ratio = (ys[1] - ys[0]) / (xs[1] - xs[0]);
  const aspect = ratio > 0.4 && ratio < 2.5 ? ratio : 0.75;
  const across = Math.min(width - gap - 30, 560 / aspect);
  const box = { left: Math.max(gap + 18, (width - across) / 2), top: 8, width: across, height: across * aspect };
  const pixel = (/** @type {number[]} */ [x, y]) => [
    box.left + across * fraction(x, xs),
    box.top + box.height * (1 - fraction(y, ys)),
  ];
  const stepped = (/** @type {number[]} */ at, /** @type {number} */ count) =>
    pixel(low.map((start, c) => start + ((high[c] - start) * at[c]) / count));
  const radius = dots.length > 3000 ? 1.5 : dots.length > 300 ? 2.5 : 4;
  /** @type {Layer[]} */
  const layers = [...grouped(upTo(dots.length / 3), (i) => dots[3 * i + 2])].map(([weight, indices]) => ({
    trace: (pen) => indices.forEach((i) => disc(pen, stepped(dots.slice(3 * i, 3 * i + 2), steps), radius)),
    style: { fill: DATA, opacity: 0.1 + 0.065 * weight },
  }));
  if (cells) {
    const lines = contours(unrolled(cells), side).map((line) => line.map((at) => stepped(at, side)));
    layers.push({
      trace: (pen) => lines.forEach((line) => polyline(pen, line)),
      style: { stroke: CELLS, lineWidth: 0.7 },
    });
  }
  const points = space.codes.map(pixel);
  return compose({
    box,
    axes: [fixedAxis(space.columns[0], 28, xs), fixedAxis(space.columns[1], gap, ys)],
    series: [painted([...layers, ...meshAndCodes(space, points)])],
    key: spaceKey(space, width),
    probe: codeProbe(space, branches, points),
  });
}

/**
 * @param {number} width
 * @param {Space} space
 * @param {BranchViews[]} branches
 */
function overLine(width, space, branches) {
  const { histogram = [], cells = [], side = 1 } = space;
  const [xs, span] = [padded(space, 0), space.high[0] - space.low[0]];
  const densities = histogram.map((share) => (share * histogram.length) / span);
  const tallest = 1.05 * (extentOf(densities)[1] || 1);
  const gap = gapFor([0, tallest]);
  const box = plotBox(width - (space.mesh.length > 0 ? 28 : 0), gap);
  const floor = box.top + box.height;
  const along = (/** @type {number} */ share) => box.left + box.width * fraction(space.low[0] + span * share, xs);
  const bar = along(1 / histogram.length) - along(0);
  const raster = unrolled(cells);
  const cuts = upTo(raster.length)
    .filter((i) => i > 0 && raster[i] !== raster[i - 1])
    .map((i) => along(i / side));
  // On a lattice, height shows a code's index, so that a twist in the mesh can be seen.
  const rise = (/** @type {number} */ k) => (space.mesh.length > 0 ? 0.05 + (0.9 * k) / (space.codes.length - 1) : 0);
  const points = space.codes.map(([x], k) => [box.left + box.width * fraction(x, xs), floor - box.height * rise(k)]);
  /** @type {Layer[]} */
  const layers = [
    {
      trace: (pen) =>
        densities.forEach((density, i) => pen.rect(along(0) + i * bar, floor, bar, (-box.height * density) / tallest)),
      style: { fill: DATA, opacity: 0.6 },
    },
    {
      trace: (pen) =>
        cuts.forEach((x) =>
          polyline(pen, [
            [x, box.top],
            [x, floor],
          ]),
        ),
      style: { stroke: CELLS, lineWidth: cuts.length > 30 ? 0.4 : 0.8 },
    },
  ];
  const last = space.codes.length - 1;
  const vertical = [fixedAxis("density of rows", gap, [0, tallest], { show: histogram.length > 0 })];
  if (space.mesh.length > 0) {
    vertical.push(
      fixedAxis("code", 30, [(-0.05 * last) / 0.9, (0.95 * last) / 0.9], { minInterval: 1, position: "right" }),
    );
  }
  return compose({
    box,
    axes: [fixedAxis(space.columns[0], 28, xs), vertical],
    series: [painted([...layers, ...meshAndCodes(space, points)])],
    key: spaceKey(space, width),
    probe: codeProbe(space, branches, points),
  });
}
