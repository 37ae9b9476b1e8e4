/** Small sums over lists. */

/** @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @param {number[]} values */
export function total(values) {
  return values.reduce((sum, value) => sum + value, 0);
}

/**
 * @param {(number | null)[]} values
 * @returns {Extent} of those that are finite
 */
export function extentOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value !== null && Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low <= high ? [low, high] : [0, 0];
}

/**
 * An extent that an axis can label: one whose ends differ only by rounding is opened to either side.
 * @param {Extent} extent
 * @returns {Extent}
 */
export function opened([low, high]) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const margin = high - low > 1e-10 * size ? 0 : 0.05 * size || 1;
  return [low - margin, high + margin];
}

/**
 * How far along an extent a value is, from 0 to 1. A missing value stays missing.
 * @param {number} value
 * @param {Extent} extent
 */
export function fraction(value, [low, high]) {
  return high > low || Number.isNaN(value) ? (value - low) / (high - low) : 0.5;
}

/**
 * @template Item, Name
 * @param {Item[]} items
 * @param {(item: Item) => Name} nameOf
 */
export function grouped(items, nameOf) {
  /** @type {Map<Name, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const name = nameOf(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

/**
 * The index of the least cost.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost
 */
export function cheapest(items, cost) {
  const costs = items.map(cost);
  return costs.indexOf(extentOf(costs)[0]);
}

/** @type {WeakMap<Sheet, Float32Array>} */
const unpacked = new WeakMap();

/**
 * @param {Sheet} sheet
 * @param {number} row
 * @param {number} column
 */
export function valueAt(sheet, row, column) {
  let offsets = unpacked.get(sheet);
  if (!offsets) {
    const text = atob(sheet.offsets);
    offsets = new Float32Array(new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)).buffer);
    unpacked.set(sheet, offsets);
  }
  return sheet.centres[column] + offsets[row * sheet.columns.length + column];
}
