/** Two chosen columns against each other, as each cluster's density. */
import { FAINT, hue, legend, lettering, textWidth } from "./colours.js";
import { cheapest, extentOf, total, upTo } from "./numbers.js";
import { filled, painted, polyline } from "./paint.js";
import { cellAt, compose } from "./plots.js";
import { roundTicks } from "./scales.js";
import { clipped, number, numberIn, percent } from "./text.js";
import { clusterTitles } from "./tiles.js";

/** Densities are drawn in this many tints. */
const TINTS = 12;

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function pairCharts({ densities, branches = [] }) {
  if (!densities) return [];
  const { columns, weights, inDataUnits } = densities;
  const names = weights.length > 1 ? clusterTitles(branches[0]) : [];
  return [
    {
      id: "densities",
      section: "clusters",
      size: "wide",
      title: "Densities",
      caption: `Where the rows lie in two columns; deeper colours are denser, on a logarithmic scale. ${names.length > 0 ? "A cell has the colour of the cluster with the most rows there. Choose a cluster to see it alone over the others." : ""}`,
      remark: inDataUnits ? undefined : "The axes are in the transformed units.",
      choices: [
        { label: "Across", options: columns },
        { label: "Up", options: columns, first: 1 },
        ...(names.length > 0 ? [{ label: "Cluster", options: ["all", ...names] }] : []),
      ],
      draw: (width, _extent, _frame, [x = 0, y = 1, cluster = 0] = []) =>
        densityPlot(width, densities, names, [x, y], cluster - 1),
    },
  ];
}

/**
 * Each cluster's share of all the weight, by cell. Cells go up a column of the picture, and then across.
 * @param {Densities} densities
 * @param {number[]} pair the columns across and up
 */
function cellsOf({ columns, edges, weights, cells, stepsPerHalving }, [x, y]) {
  const side = edges[0].length - 1;
  // A column against itself is the sum over any other, along the diagonal.
  const other = x === y ? (x + 1) % columns.length : y;
  const [a, b] = [Math.min(x, other), Math.max(x, other)];
  const first = weights.length * (a * columns.length - (a * (a + 1)) / 2 + b - a - 1) * side * side;
  const grids = weights.map(() => new Float64Array(side * side));
  const [bytes, whole] = [atob(cells), total(weights)];
  for (let at = 0, cell = -first; cell < grids.length * side * side;) {
    const level = bytes.charCodeAt(at++);
    if (level > 0 && cell >= 0) {
      const group = Math.floor(cell / (side * side));
      const bins = [Math.floor(cell / side) % side, cell % side];
      const across = bins[x === a ? 0 : 1];
      const up = x === y ? across : bins[x === a ? 1 : 0];
      grids[group][across * side + up] += (weights[group] / whole) * 2 ** ((level - 255) / stepsPerHalving);
    }
    cell += level > 0 ? 1 : bytes.charCodeAt(at++);
  }
  return grids;
}

/**
 * @param {number} width
 * @param {Densities} densities
 * @param {string[]} names the clusters'; none if all the rows count as one
 * @param {number[]} pair the columns across and up
 * @param {number} chosen the cluster to show over the others, or −1
 */
function densityPlot(width, densities, names, pair, chosen) {
  const grids = cellsOf(densities, pair);
  const [xEdges, yEdges] = pair.map((c) => densities.edges[c]);
  const [xName, yName] = pair.map((c) => densities.columns[c]);
  const side = xEdges.length - 1;
  const yTicks = roundTicks(yEdges, 0.06);
  const gap = 30 + Math.max(0, ...yTicks.map(([label]) => textWidth(label)));
  const length = Math.min(512, width - gap - 24);
  const box = { left: Math.max(gap, (width - length) / 2), top: 8, width: length, height: length };
  const [bottom, cell] = [box.top + length, length / side];
  const xTicks = roundTicks(xEdges, 52 / length);
  const sums = upTo(side * side).map((i) => total(grids.map((grid) => grid[i])));
  const commonest = (/** @type {number} */ i) => cheapest(grids, (grid) => -grid[i]);

  /** @type {(values: number[], colourOf: (cell: number) => string) => Layer[]} */
  const tinted = (values, colourOf) => {
    const cells = upTo(values.length).filter((i) => values[i] > 0);
    const [least, most] = extentOf(cells.map((i) => Math.log(values[i])));
    const depth = (/** @type {number} */ i) =>
      Math.max(0, 1 - (most - Math.log(values[i])) / Math.min(9, most - least || 1));
    return filled(
      cells.length,
      (n) =>
        echarts.color.lerp(0.14 + (0.86 * Math.round(TINTS * depth(cells[n]))) / TINTS, [
          "#ffffff",
          colourOf(cells[n]),
        ]),
      (pen, n) =>
        pen.rect(box.left + Math.floor(cells[n] / side) * cell, bottom - ((cells[n] % side) + 1) * cell, cell, cell),
    );
  };
  const frame = {
    trace: (/** @type {Pen} */ pen) => {
      pen.rect(box.left, box.top, length, length);
      xTicks.forEach(([, at]) =>
        polyline(
          pen,
          [0, 5].map((out) => [box.left + at * length, bottom + out]),
        ),
      );
      yTicks.forEach(([, at]) =>
        polyline(
          pen,
          [0, 5].map((out) => [box.left - out, bottom - at * length]),
        ),
      );
    },
    style: { stroke: "#9aa5b1", lineWidth: 1 },
  };
  const title = (/** @type {string} */ name) => clipped(name, Math.floor(length / 7));
  return compose({
    box,
    below: 44,
    series: [
      painted([
        ...tinted(sums, (i) => (chosen < 0 ? hue(commonest(i)) : "#c3cad1")),
        ...(chosen < 0 ? [] : tinted([...grids[chosen]], () => hue(chosen))),
        frame,
      ]),
    ],
    texts: [
      ...xTicks.map(([label, at]) =>
        lettering(label, box.left + at * length, bottom + 14, { align: "center", fill: FAINT }),
      ),
      ...yTicks.map(([label, at]) =>
        lettering(label, box.left - 8, bottom - at * length, { align: "right", fill: FAINT }),
      ),
      lettering(title(xName), box.left + length / 2, bottom + 34, { align: "center" }),
      {
        ...lettering(title(yName), box.left - gap + 9, box.top + length / 2, { align: "center" }),
        rotation: Math.PI / 2,
      },
    ],
    key: legend(
      names.map((name, g) => ({ name, colour: hue(g) })).filter((_, g) => chosen < 0 || g === chosen),
      width,
    ),
    probe: (px, py) => {
      const at = cellAt(box, side, side, px, py);
      if (!at) return undefined;
      const [across, up] = [at[0], side - 1 - at[1]];
      const i = across * side + up;
      /** @type {(name: string, edges: number[], bin: number) => string} */
      const span = (name, edges, bin) => {
        const ends = extentOf(edges.slice(bin, bin + 2));
        return `${name} ${numberIn(ends[0], ends, 2)} to ${numberIn(ends[1], ends, 2)}`;
      };
      const present = upTo(names.length)
        .filter((g) => grids[g][i] > 0)
        .sort((a, b) => grids[b][i] - grids[a][i]);
      return {
        lines: [
          sums[i] > 0 ? `about ${number(100 * sums[i], 2)}% of the rows` : "no rows",
          span(xName, xEdges, across),
          span(yName, yEdges, up),
          ...present.slice(0, 4).map((g) => `${names[g]}: ${percent(Math.round((100 * grids[g][i]) / sums[i]) / 100)}`),
        ],
      };
    },
  });
}
