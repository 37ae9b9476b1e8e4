/** The codes' minimum spanning tree, with a star chart for each, as FlowSOM draws it. */
import { EMPTY, FAINT, INK, VIRIDIS, colourBar, hue, legend, lettering, shade } from "./colours.js";
import { cheapest, extentOf, upTo } from "./numbers.js";
import { disc, filled, painted, polyline } from "./paint.js";
import { compose } from "./plots.js";
import { clipped, shortened } from "./text.js";
import { clusterTitles, describeCode } from "./tiles.js";
import { layoutOf } from "./tree-layout.js";

/** The rays' colours run through these, so that neighbouring rays differ and their order can be read. */
const RAYS = ["#08306b", "#0072b2", "#56b4e9", "#009e73", "#f0e442", "#e69f00", "#d55e00", "#7a1f4d"];

/** The most pixels between neighbouring nodes, and the greatest height of the tree. */
const [WIDEST_STEP, TALLEST_TREE] = [90, 760];

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function treeCharts({ tree, branches = [] }) {
  if (!tree) return [];
  const [branch] = branches;
  const clusters = clusterTitles(branch);
  const size = branch.weights ? " The more rows a code has, the larger it is." : "";
  return [
    {
      id: "tree",
      section: "clusters",
      size: "wide",
      title: "Spanning tree",
      caption: `The shortest tree that joins the codes.${size} A star has a ray for each column, from the lowest code's value to the highest's, after the transforms.${branch.clusters ? " The colour behind it is its cluster's." : ""}`,
      choices: [
        { label: "Draw", options: ["stars", ...tree.columns] },
        ...(branch.clusters ? [{ label: "Zoom to", options: ["the whole tree", ...clusters] }] : []),
      ],
      draw: (width, _extent, _frame, [column = 0, zoom = 0] = []) =>
        treePlot(width, tree, branch, column - 1, zoom - 1),
    },
  ];
}

/**
 * @param {number} width
 * @param {CodeTree} tree
 * @param {BranchViews} branch
 * @param {number} column the one to colour by, or −1 for stars
 * @param {number} cluster the only one to show, or −1
 */
function treePlot(width, tree, branch, column, cluster) {
  const { codes, parents, stars, columns } = tree;
  const { clusters, weights } = branch;
  const layout = layoutOf(tree);
  const nodes = upTo(codes.length).filter((node) => cluster < 0 || clusters?.[codes[node]] === cluster);
  const [xs, ys] = upTo(2).map((c) => extentOf(nodes.map((node) => layout[node][c])));
  // A narrow page takes the tree upright.
  const upright = width < 600;
  const [across, down] = upright ? [ys, xs] : [xs, ys];
  const step = Math.min(WIDEST_STEP, width / (across[1] - across[0] + 1.6), TALLEST_TREE / (down[1] - down[0] + 1.6));
  const box = { left: 0, top: 0, width, height: step * (down[1] - down[0] + 1.6) };
  const centres = layout.map((point) => [
    width / 2 + step * (point[upright ? 1 : 0] - (across[0] + across[1]) / 2),
    step * (point[upright ? 0 : 1] - down[0] + 0.8),
  ]);
  const heaviest = weights ? extentOf(weights)[1] : 0;
  const radii = codes.map((code) => 0.5 * step * (weights ? Math.sqrt(0.2 + (0.8 * weights[code]) / heaviest) : 0.8));
  const shown = new Set(nodes);
  const links = nodes.filter((node) => node > 0 && shown.has(parents[node]));
  /** @type {(grow: number, colour: (node: number) => string, edge?: string) => Layer[]} */
  const discs = (grow, colour, edge) =>
    filled(
      nodes.length,
      (i) => colour(nodes[i]),
      (pen, i) => disc(pen, centres[nodes[i]], radii[nodes[i]] + grow),
      edge,
    );
  const halo = (/** @type {number} */ node) => echarts.color.lerp(0.4, [hue(clusters?.[codes[node]] ?? 0), "#ffffff"]);
  const groups = legend(
    clusterTitles(branch).map((name, g) => ({ name, colour: hue(g) })),
    width,
  );
  const own =
    column < 0
      ? starKey(columns, width)
      : colourBar(`${columns[column]}: % of its range over the codes`, [0, 100], VIRIDIS, width);
  return compose({
    box,
    series: [
      painted([
        ...(clusters ? discs(Math.max(2, 0.2 * step), halo) : []),
        {
          trace: (pen) => links.forEach((node) => polyline(pen, [centres[node], centres[parents[node]]])),
          style: { stroke: INK, lineWidth: 0.8 },
        },
        ...discs(0, (node) => (column < 0 ? "#ffffff" : shade(VIRIDIS, stars[column][node] / 100)), FAINT),
        ...(column < 0 ? stars : []).map((heights, c) =>
          rayLayer(
            c,
            stars.length,
            nodes.map((node) => [centres[node], (radii[node] * heights[node]) / 100]),
          ),
        ),
      ]),
    ],
    key: {
      height: groups.height + own.height,
      elements: (top) => [...groups.elements(top), ...own.elements(top + groups.height)],
    },
    probe: (x, y) => {
      const away = (/** @type {number} */ node) => Math.hypot(centres[node][0] - x, centres[node][1] - y);
      const node = nodes[cheapest(nodes, away)];
      if (node === undefined || away(node) > radii[node] + 6) return undefined;
      const high = upTo(stars.length)
        .filter((c) => stars[c][node] >= 60)
        .map((c) => columns[c]);
      const lines = describeCode(branch, codes[node]);
      if (columns.length > 8) lines.push(`high in ${clipped(high.join(", "), 160) || "none"}`);
      return { lines, target: { branch: 0, code: codes[node] } };
    },
  });
}

/**
 * The angles between which a ray lies, clockwise from the top.
 * @param {number} ray
 * @param {number} rays
 */
function wedgeOf(ray, rays) {
  return [ray, ray + 1].map((edge) => 2 * Math.PI * (edge / rays - 0.25));
}

/** @type {(ray: number, rays: number) => string} */
const rayColour = (ray, rays) => shade(RAYS, ray / (rays - 1));

/**
 * One column's ray in every star.
 * @param {number} ray
 * @param {number} rays
 * @param {[centre: number[], length: number][]} stars
 * @returns {Layer}
 */
function rayLayer(ray, rays, stars) {
  const [from, to] = wedgeOf(ray, rays);
  return {
    trace: (pen) =>
      stars.forEach(([[x, y], length]) => {
        pen.moveTo(x, y);
        // A canvas joins an arc to the pen by itself, but the SVG renderer does not.
        pen.lineTo(x + length * Math.cos(from), y + length * Math.sin(from));
        pen.arc(x, y, length, from, to);
        pen.closePath();
      }),
    style: { fill: rayColour(ray, rays) },
  };
}

/**
 * A whole star, with each ray's name beside it.
 * @param {string[]} columns
 * @param {number} width of the chart
 * @returns {Key}
 */
function starKey(columns, width) {
  const [radius, reach, line] = [40, 64, 14];
  const right = Math.ceil(columns.length / 2);
  const height = Math.max(2 * radius, line * right) + 20;
  return {
    height,
    elements: (top) =>
      shortened(columns, Math.floor((width / 2 - reach) / 6.5)).flatMap((name, c) => {
        const [cx, cy] = [width / 2, top + height / 2];
        const [startAngle, endAngle] = wedgeOf(c, columns.length);
        const middle = (startAngle + endAngle) / 2;
        const [side, count, row] = c < right ? [1, right, c] : [-1, columns.length - right, columns.length - 1 - c];
        const [x, y] = [cx + side * reach, cy + (row - (count - 1) / 2) * ((height - 20) / count)];
        const colour = rayColour(c, columns.length);
        const leader = { x1: cx + radius * Math.cos(middle), y1: cy + radius * Math.sin(middle), x2: x, y2: y };
        return [
          { type: "line", silent: true, shape: leader, style: { stroke: colour } },
          {
            type: "sector",
            silent: true,
            shape: { cx, cy, r: radius, startAngle, endAngle },
            style: { fill: colour, stroke: EMPTY, lineWidth: 0.5 },
          },
          lettering(name, x + 4 * side, y, {
            align: side > 0 ? "left" : "right",
            fontSize: 11,
          }),
        ];
      }),
  };
}
