/** An experiment's claims: a chart of each against its target, and a list of the verdicts. */
import { fixedAxis } from "./axes.js";
import { FAINT, INK, legend, lettering, textWidth } from "./colours.js";
import { extentOf, fraction, grouped, opened } from "./numbers.js";
import { disc, painted, polyline } from "./paint.js";
import { cellAt, compose } from "./plots.js";
import { make, number, numberIn, shortened } from "./text.js";

const [HOLDS, FAILS, TARGET] = ["#0072b2", "#d55e00", "#009e73"];
const MOST_VERDICTS = 16;
const LINE_HEIGHT = 28;

/** As many as the claim's own words have. */
const DIGITS = 7;

/**
 * What was expected and what was found.
 * @param {Verdict} verdict
 */
function evidence({ expected, measured, holds, target }) {
  if (measured === null) return `expected ${expected}, but it was not measured`;
  const miss = Math.max((target?.least ?? -Infinity) - measured, measured - (target?.greatest ?? Infinity));
  return `expected ${expected}, measured ${number(measured, DIGITS)}${!holds && miss > 0 ? `, which misses by ${number(miss, 3)}` : ""}`;
}

/**
 * @param {Views} views
 * @returns {HTMLElement[]}
 */
export function claims({ expect, verdicts }) {
  if (!expect?.length) return [];
  const [held, all] = verdicts ?? [expect.filter((verdict) => verdict.holds).length, expect.length];
  const items = expect.map((verdict) => {
    const { holds, claim, run, metric } = verdict;
    const mark = make("b", holds ? "holds" : "fails", holds ? "✓ holds" : "✗ fails");
    const detail = make("small", "", `${metric}${run ? ` [${run}]` : ""}: ${evidence(verdict)}`);
    return make("li", "", mark, make("div", "", claim, detail));
  });
  const part = items.length < all ? ` The first ${number(items.length)} are listed, failures first.` : "";
  return [make("p", "lead", `${number(held)} of ${number(all)} hold.${part}`), make("ul", "card claims", ...items)];
}

/**
 * A claim with a missing metric has nothing to draw, and the list says why.
 * @param {Views} views
 * @returns {Chart[]}
 */
export function claimCharts({ expect }) {
  const drawable = (expect ?? []).filter(
    ({ measured, target }) => measured !== null && target && target.least !== null && target.greatest !== null,
  );
  const byClaim = grouped(expect ?? [], ({ claim, metric }) => `${metric}.${claim}`);
  return [...byClaim].flatMap(([id, all]) => {
    const shown = all.filter((verdict) => drawable.includes(verdict)).slice(0, MOST_VERDICTS);
    if (shown.length === 0) return [];
    const failed = all.filter(({ holds }) => !holds).length;
    const verdict = failed === 0 ? "It holds" : "It fails";
    return {
      id: `claim.${id}`,
      section: "claims",
      title: `${failed === 0 ? "✓" : "✗"} ${all[0].claim}`,
      caption:
        all.length === 1
          ? `${verdict}: ${evidence(all[0])}.`
          : `${verdict} in ${number(failed || all.length)} of ${number(all.length)} runs.`,
      remark: shown.length < all.length ? `${shown.length} of them are drawn, failures first.` : undefined,
      draw: (/** @type {number} */ width) => targetPlot(width, shown),
    };
  });
}

/**
 * A line for each verdict, with its target, and under it one for each value that it is compared with.
 * @param {number} width
 * @param {Verdict[]} verdicts
 */
function targetPlot(width, verdicts) {
  const { metric } = verdicts[0];
  const lines = verdicts.flatMap((verdict) => [
    {
      name: verdict.run || metric,
      value: Number(verdict.measured),
      colour: verdict.holds ? HOLDS : FAILS,
      verdict,
      own: true,
    },
    ...(verdict.target?.references ?? []).map((other) => ({
      name: [other.metric === metric ? "" : other.metric, other.variant].filter(Boolean).join(" of "),
      value: Number(other.value),
      colour: FAINT,
      verdict,
      own: false,
    })),
  ]);
  const ends = verdicts.flatMap(({ target }) => [target?.least ?? null, target?.greatest ?? null]);
  const [low, high] = opened(extentOf([...lines.map(({ value }) => value), ...ends]));
  /** @type {Extent} */
  const xs = [low - 0.22 * (high - low), high + 0.22 * (high - low)];
  const names = shortened(
    lines.map(({ name }) => name),
    Math.floor(width / 16),
  );
  const left = 12 + Math.min(0.6 * width, Math.max(...names.map(textWidth)));
  const box = { left, top: 4, width: width - left - 16, height: LINE_HEIGHT * lines.length + 8 };
  const across = (/** @type {number} */ value) => left + box.width * Math.max(0, Math.min(1, fraction(value, xs)));
  const middle = (/** @type {number} */ line) => box.top + 4 + LINE_HEIGHT * (line + 0.5);
  const bands = lines.flatMap(({ verdict: { target }, own }, i) =>
    own ? [{ least: target?.least ?? -Infinity, greatest: target?.greatest ?? Infinity, top: middle(i) - 11 }] : [],
  );
  /** @type {Layer[]} */
  const layers = [
    {
      trace: (pen) =>
        bands.forEach(({ least, greatest, top }) =>
          pen.rect(across(least), top, Math.max(0, across(greatest) - across(least)), 22),
        ),
      style: { fill: TARGET, opacity: 0.2 },
    },
    {
      trace: (pen) =>
        bands.forEach(({ least, greatest, top }) =>
          [least, greatest].filter(Number.isFinite).forEach((end) =>
            polyline(pen, [
              [across(end), top],
              [across(end), top + 22],
            ]),
          ),
        ),
      style: { stroke: TARGET, lineWidth: 2 },
    },
    ...lines.map(({ value, colour }, i) => ({
      trace: (/** @type {Pen} */ pen) => disc(pen, [across(value), middle(i)], 5),
      style: { fill: colour, stroke: "#ffffff" },
    })),
  ];
  const texts = lines.flatMap(({ value, own }, i) => {
    const side = fraction(value, xs) > 0.5 ? -1 : 1;
    return [
      lettering(names[i], left - 8, middle(i), { align: "right", fill: own ? INK : FAINT }),
      lettering(numberIn(value, xs, 4), across(value) + 9 * side, middle(i), { align: side > 0 ? "left" : "right" }),
    ];
  });
  const marks = [
    { name: "measured, and holds", colour: HOLDS },
    { name: "measured, and fails", colour: FAILS },
    { name: "what it is compared with", colour: FAINT },
  ].filter(({ colour }) => lines.some((line) => line.colour === colour));
  const band = { name: "target", colour: echarts.color.lerp(0.7, [TARGET, "#ffffff"]) };
  return compose({
    box,
    axes: [fixedAxis(metric, 28, xs, { splitNumber: 4 }), { show: false }],
    series: [painted(layers)],
    texts,
    key: legend([...marks.map((entry) => ({ ...entry, mark: /** @type {const} */ ("circle") })), band], width),
    probe: (x, y) => {
      const at = cellAt(box, 1, lines.length, x, y);
      return at && { lines: [lines[at[1]].verdict.run || metric, evidence(lines[at[1]].verdict)] };
    },
  });
}
