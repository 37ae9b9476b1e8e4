/** Scales that are given by their values at equal steps, and so may be bent. */
import { extentOf, upTo } from "./numbers.js";
import { number } from "./text.js";

/**
 * A value's place on a scale, from 0 to 1; NaN if it is not on it.
 * @param {number} value
 * @param {number[]} edges
 */
export function placeOn(value, edges) {
  const bin = edges.findIndex((edge, e) => (edge - value) * (edges[e + 1] - value) <= 0);
  return bin < 0 ? NaN : (bin + ((value - edges[bin]) / (edges[bin + 1] - edges[bin]) || 0)) / (edges.length - 1);
}

/**
 * Round values on an axis, each with its place from 0 to 1. An axis that a transform has bent has powers of ten, and thrice those if they fit.
 * @param {number[]} edges
 * @param {number} room the least distance between two, from 0 to 1
 * @returns {[label: string, place: number][]}
 */
export function roundTicks(edges, room) {
  const [low, high] = extentOf(edges);
  const steps = edges.slice(1).map((edge, e) => Math.abs(edge - edges[e]));
  const unit = 10 ** Math.floor(Math.log10((high - low) / 2));
  const step = unit * ((high - low) / unit > 12 ? 5 : (high - low) / unit > 6 ? 2 : 1);
  const largest = Math.floor(Math.log10(Math.max(high, -low)));
  const values =
    extentOf(steps)[1] > 8 * extentOf(steps)[0]
      ? [
          0,
          ...[1, 3].flatMap((digit) =>
            upTo(9).flatMap((down) => [digit, -digit].map((times) => times * 10 ** (largest - down))),
          ),
        ]
      : upTo(8).map((i) => (Math.ceil(low / step) + i) * step);
  /** @type {[string, number][]} */
  const kept = [];
  for (const value of values) {
    const place = placeOn(value, edges);
    if (place >= 0 && kept.every(([, other]) => Math.abs(other - place) >= room)) kept.push([number(value, 12), place]);
  }
  return kept;
}
