/** Tables of colours. */
import { axis, categories, ticks } from "./axes.js";
import { byValue, inkOn, lettering, textWidth } from "./colours.js";
import { upTo } from "./numbers.js";
import { filled, painted } from "./paint.js";
import { cellAt, compose } from "./plots.js";
import { number, shortened } from "./text.js";

/**
 * A table of colours. Cells that are large enough show their numbers.
 * @param {number} width
 * @param {object} plot
 * @param {string} plot.x
 * @param {string} plot.y
 * @param {string[]} plot.columns
 * @param {string[]} plot.rows
 * @param {(number | null)[][]} plot.values by row
 * @param {string} plot.meaning of the colour
 * @param {string[]} plot.ramp
 * @param {Extent} plot.extent
 * @param {(row: number, column: number) => string} [plot.say] a cell's number in words
 * @param {number[][]} [plot.frames] boxes to outline: first column, first row, columns, rows
 */
export function heatMap(width, { x, y, columns, rows, values, meaning, ramp, extent, say, frames = [] }) {
  const names = shortened(rows, Math.floor(width / 20));
  const gap = 20 + Math.max(...names.map(textWidth));
  const across = Math.min(96, (width - gap - 30) / columns.length);
  const down = Math.max(1.5, Math.min(rows.length <= 6 ? 44 : 28, 440 / rows.length));
  const left = Math.max(gap + 18, (width - across * columns.length + gap) / 2);
  const box = { left, top: 8, width: across * columns.length, height: Math.max(48, down * rows.length) };
  const tall = box.height / rows.length;
  const { colour, key } = byValue(meaning, values.flat(), extent, ramp, width);
  const words = say ?? ((row, column) => number(values[row][column], 2));
  const count = rows.length * columns.length;
  const place = (/** @type {number} */ i) => [i % columns.length, Math.floor(i / columns.length)];
  const cells = filled(
    count,
    colour,
    (pen, i) => pen.rect(left + place(i)[0] * across, box.top + place(i)[1] * tall, across, tall),
    Math.min(across, tall) > 12 ? "#ffffff" : undefined,
  );
  const outlines = {
    trace: (/** @type {Pen} */ pen) =>
      frames.forEach(([c, r, w, h]) => pen.rect(left + c * across, box.top + r * tall, w * across, h * tall)),
    style: { stroke: "#d55e00", lineWidth: 2 },
  };
  const numbers = upTo(tall >= 16 && across >= 34 ? count : 0).map((i) => {
    const [c, r] = place(i);
    return lettering(words(r, c), left + (c + 0.5) * across, box.top + (r + 0.5) * tall, {
      align: "center",
      fontSize: 11,
      fill: inkOn(colour(i)),
    });
  });
  const named = categories(columns, box.width);
  const side = {
    ...named.axis,
    data: upTo(rows.length),
    inverse: true,
    axisLabel: ticks((index) => names[Number(index)], { interval: Math.ceil(13 / tall) - 1 }),
  };
  return compose({
    box,
    axes: [axis(x, named.gap, named.axis), axis(y, gap, side)],
    below: named.gap + 16,
    series: [painted([...cells, outlines])],
    texts: numbers.every((text) => textWidth(text.style.text) < across + 2) ? numbers : [],
    key,
    probe: (px, py) => {
      const at = cellAt(box, columns.length, rows.length, px, py);
      return at && { lines: [words(at[1], at[0]), `${y} ${rows[at[1]]}`, `${x} ${columns[at[0]]}`] };
    },
  });
}
