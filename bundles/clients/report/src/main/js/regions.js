/** Finds where on a map a group's name belongs. */
import { cheapest, grouped, total, upTo } from "./numbers.js";

/**
 * Each tile's neighbours: those whose centres are a step away.
 * @param {number[][]} centres
 */
function neighboursOf(centres) {
  const squares = grouped(upTo(centres.length), (k) => centres[k].map(Math.round).join());
  return centres.map(([x, y], k) =>
    upTo(9)
      .flatMap((i) => squares.get([Math.round(x) + (i % 3) - 1, Math.round(y) + Math.floor(i / 3) - 1].join()) ?? [])
      .filter((other) => other !== k && Math.hypot(centres[other][0] - x, centres[other][1] - y) < 1.05),
  );
}

/**
 * The tiles that can be reached from some, with the steps that it takes.
 * @param {number[]} starts
 * @param {number[][]} links
 */
function flood(starts, links) {
  const steps = new Map(starts.map((k) => [k, 0]));
  for (const [k, count] of steps) {
    links[k].filter((next) => !steps.has(next)).forEach((next) => steps.set(next, count + 1));
  }
  return steps;
}

/**
 * For each group, the code that lies deepest inside its largest region.
 * @param {number[][]} centres
 * @param {number[]} groups
 * @returns {Map<number, number>}
 */
export function innermostCodes(centres, groups) {
  const neighbours = neighboursOf(centres);
  const links = neighbours.map((own, k) => own.filter((other) => groups[other] === groups[k]));
  const full = neighbours.reduce((most, own) => Math.max(most, own.length), 0);
  const depths = flood(
    upTo(centres.length).filter((k) => links[k].length < full),
    links,
  );
  /** @type {Map<number, number[]>} */
  const largest = new Map();
  const seen = new Set();
  for (const k of upTo(centres.length)) {
    if (seen.has(k)) continue;
    const region = [...flood([k], links).keys()];
    region.forEach((code) => seen.add(code));
    if (region.length > (largest.get(groups[k])?.length ?? 0)) largest.set(groups[k], region);
  }
  return new Map(
    [...largest].map(([group, region]) => {
      const [x, y] = [0, 1].map((c) => total(region.map((k) => centres[k][c])) / region.length);
      // Of tiles that are equally deep, the one nearest to the middle wins.
      const cost = (/** @type {number} */ k) =>
        Math.hypot(centres[k][0] - x, centres[k][1] - y) / 1000 - (depths.get(k) ?? 0);
      return [group, region[cheapest(region, cost)]];
    }),
  );
}
