/** Places a tree's nodes in the plane, so that distances on the page follow distances along the tree. */
import { total, upTo } from "./numbers.js";

/** Long paths are drawn shorter than they are, by this power, which curls the tree and leaves its nodes larger. */
const CURL = 0.85;

/** The pairs of nodes that the layout may visit. */
const LAYOUT_WORK = 3e7;

/** @type {WeakMap<CodeTree, number[][]>} */
const treeLayouts = new WeakMap();

/**
 * Each node's x and y. Nodes are about 1 apart or more, and the tree is wider than it is high.
 * @param {CodeTree} tree
 */
export function layoutOf(tree) {
  let points = treeLayouts.get(tree);
  if (!points) {
    const usual = total(tree.lengths) / (tree.lengths.length - 1) || 1;
    const edges = tree.lengths.map((length) => 0.7 + 0.5 * Math.min(4, length / usual));
    points = fannedOut(tree.parents, edges);
    relax(points, pathLengths(tree.parents, edges));
    separate(points);
    treeLayouts.set(tree, (points = levelled(points)));
  }
  return points;
}

/**
 * A start with no crossings: each subtree has a wedge as wide as its share of the nodes.
 * @param {number[]} parents
 * @param {number[]} edges
 */
function fannedOut(parents, edges) {
  const sizes = parents.map(() => 1);
  for (let node = parents.length - 1; node > 0; node--) sizes[parents[node]] += sizes[node];
  const free = [0];
  const points = [[0, 0]];
  for (let node = 1; node < parents.length; node++) {
    const [x, y] = points[parents[node]];
    free[node] = free[parents[node]] + 0.5;
    const angle = (2 * Math.PI * (free[parents[node]] + sizes[node] / 2)) / sizes[0];
    free[parents[node]] += sizes[node];
    points[node] = [x + edges[node] * Math.cos(angle), y + edges[node] * Math.sin(angle)];
  }
  return points;
}

/**
 * The distance that is wanted between each two nodes.
 * @param {number[]} parents
 * @param {number[]} edges
 */
function pathLengths(parents, edges) {
  const paths = parents.map(() => new Float64Array(parents.length));
  for (let node = 1; node < parents.length; node++) {
    for (let other = 0; other < node; other++) {
      paths[node][other] = paths[other][node] = paths[parents[node]][other] + edges[node];
    }
  }
  return paths.map((row) => row.map((length) => length ** CURL));
}

/**
 * Lowers Kamada and Kawai's stress, Σ (distance − wanted)² / wanted², by majorisation, one node at a time.
 * @param {number[][]} points
 * @param {Float64Array[]} wanted
 */
function relax(points, wanted) {
  for (let round = Math.min(300, LAYOUT_WORK / points.length ** 2); round > 0; round--) {
    points.forEach((point, i) => {
      let [x, y, weights] = [0, 0, 0];
      for (let j = 0; j < points.length; j++) {
        if (j === i) continue;
        const dx = point[0] - points[j][0];
        const dy = point[1] - points[j][1];
        const stretch = wanted[i][j] / (Math.sqrt(dx * dx + dy * dy) || 1);
        const weight = 1 / (wanted[i][j] * wanted[i][j]);
        x += weight * (points[j][0] + stretch * dx);
        y += weight * (points[j][1] + stretch * dy);
        weights += weight;
      }
      [point[0], point[1]] = [x / weights, y / weights];
    });
  }
}

/**
 * Pushes apart the nodes that would overlap.
 * @param {number[][]} points
 */
function separate(points) {
  for (let round = 0; round < 30; round++) {
    points.forEach((point, i) => {
      for (let j = 0; j < i; j++) {
        const dx = point[0] - points[j][0];
        const dy = point[1] - points[j][1];
        const square = dx * dx + dy * dy;
        if (square > 0 && square < 1) {
          const push = (1 / Math.sqrt(square) - 1) / 2;
          [point[0], point[1]] = [point[0] + push * dx, point[1] + push * dy];
          points[j] = [points[j][0] - push * dx, points[j][1] - push * dy];
        }
      }
    });
  }
}

/**
 * Turns the points so that their principal axis is level.
 * @param {number[][]} points
 */
function levelled(points) {
  const [mx, my] = upTo(2).map((c) => total(points.map((point) => point[c])) / points.length);
  const mixed = total(points.map(([x, y]) => (x - mx) * (y - my)));
  const angle = Math.atan2(2 * mixed, total(points.map(([x, y]) => (x - mx) ** 2 - (y - my) ** 2))) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}
