/** Training curves, and the charts of the theory. */
import { logIfWide } from "./axes.js";
import { barPlot } from "./bars.js";
import { BLUES, FAINT, HUES, byValue, legend } from "./colours.js";
import { curvePlot } from "./curves.js";
import { explain } from "./glossary.js";
import { heatMap } from "./heat.js";
import { ofBranch } from "./maps.js";
import { cheapest, extentOf, grouped, total, upTo } from "./numbers.js";
import { number } from "./text.js";
import { isPlanar, tileMap } from "./tiles.js";

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function trainingCharts({ history }) {
  const levels = history?.levels ?? 0;
  const steps = levels
    ? history?.epochs.map((entry) => (entry < levels ? `level ${entry}` : `refit ${entry - levels + 1}`))
    : undefined;
  const when = steps
    ? "A level's point is at the end of its training, without the later levels. A refit's is before its update."
    : "Measured before each epoch's update.";
  return Object.entries(history?.measures ?? {}).map(([name, values]) => ({
    id: `history.${name}`,
    section: "training",
    title: name,
    caption: `${explain(name)} ${when}`.trim(),
    remark:
      history && history.count > values.length
        ? `${number(values.length)} of ${number(history.count)} ${steps ? "steps" : "epochs"} are shown.`
        : undefined,
    extent: extentOf(values),
    draw: (width, extent = extentOf(values)) =>
      curvePlot(width, {
        x: steps ? "step" : "epoch",
        levels: steps,
        y: name,
        curves: [
          {
            name,
            look: values.length <= 30 ? "both" : "line",
            points: values.map((value, i) => [steps ? i : (history?.epochs[i] ?? i), value]),
          },
        ],
        xAxis: { minInterval: 1 },
        yAxis: logIfWide(extent, 100),
        extent,
      }),
  }));
}

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function theoryCharts(views) {
  const { table, space, annealing, neighbourhoods = [], branches = [] } = views;
  return [
    ...(table ? [tableChart(table)] : []),
    ...(space?.between && space.between.length >= 7 ? densityCharts(space, space.between) : []),
    ...(annealing ? [annealingChart(annealing)] : []),
    ...neighbourhoods.flatMap((given) => neighbourhoodCharts(given, branches[given.branch])),
    ...splitCharts(views.metrics ?? {}),
  ];
}

/**
 * @param {NonNullable<Views["table"]>} table
 * @returns {Chart}
 */
function tableChart({ count, rows, values, blocks }) {
  const blockOf = (/** @type {number} */ k) => (blocks?.[k] ?? k) + (blocks?.[k] === -1 ? values[0].length + 1 : 0);
  const codes = upTo(values[0].length).sort((a, b) => blockOf(a) - blockOf(b));
  const members = [...grouped(codes, blockOf).values()];
  const home = values.map((row) => cheapest(members, (block) => -total(block.map((k) => row[k]))));
  const order = upTo(rows.length).sort((a, b) => home[a] - home[b]);
  const frames = members
    .map((block, b) => [
      codes.indexOf(block[0]),
      order.findIndex((r) => home[r] === b),
      block.length,
      home.filter((h) => h === b).length,
    ])
    .filter((frame) => blocks && frame[3] > 0);
  const reading = blocks
    ? "A frame is a block: codes that cost every row the same, with the rows that mostly use them."
    : "Rows are sorted by their likeliest code.";
  return {
    id: "encoder-table",
    section: "theory",
    title: "The encoder's table",
    caption: `The probability of each code for each row. ${reading}`,
    remark: rows.length < count ? `${rows.length} of the ${number(count)} rows are shown.` : undefined,
    draw: (width) =>
      heatMap(width, {
        x: "code k",
        y: "row x",
        columns: codes.map(String),
        rows: order.map((r) => String(rows[r])),
        values: order.map((r) => codes.map((k) => values[r][k])),
        meaning: "P(k|x)",
        ramp: BLUES,
        extent: [0, 1],
        frames,
      }),
  };
}

/**
 * Whether the rows between some codes could be spread evenly, by a chi-squared test. A slope would then be noise.
 * @param {number[]} codes in order
 * @param {number[]} shares of the rows, between each and the next
 * @param {number} rows
 */
function isFlat(codes, shares, rows) {
  const gaps = codes.slice(1).map((code, i) => code - codes[i]);
  const density = total(shares) / total(gaps);
  const statistic = total(gaps.map((gap, i) => (rows * (shares[i] - density * gap) ** 2) / (density * gap)));
  return statistic < gaps.length + 4 * Math.sqrt(2 * gaps.length);
}

/**
 * Around the i-th code in order, codes have density 2 / (w[i+1] − w[i−1]), and the data its share of that span.
 * @param {Space} space
 * @param {number[]} between
 * @returns {Chart[]}
 */
function densityCharts(space, between) {
  const sorted = [...new Set(space.codes.map(([x]) => x))].sort((a, b) => a - b);
  const all = upTo(sorted.length - 2).map((i) => {
    const span = sorted[i + 2] - sorted[i];
    return [(between[i] + between[i + 1]) / span, 2 / sorted.length / span].map(Math.log10);
  });
  const quarter = Math.floor(sorted.length / 4);
  const finite = (/** @type {number[][]} */ points) => points.filter((point) => point.every(Number.isFinite));
  const middle = finite(all.slice(quarter - 1, sorted.length - quarter - 1));
  const outer = finite(all).filter((point) => !middle.includes(point));
  const [x, y] = [0, 1].map((c) => total(middle.map((point) => point[c])) / middle.length);
  const slope = total(middle.map(([a, b]) => (a - x) * (b - y))) / total(middle.map(([a]) => (a - x) ** 2));
  const ends = extentOf(finite(all).map(([a]) => a));
  const line = (/** @type {number} */ rise) => ends.map((end) => [end, y + rise * (end - x)]);
  if (!Number.isFinite(slope) || isFlat(sorted, between, space.shown)) return [];
  const draw = (/** @type {number} */ width) =>
    curvePlot(width, {
      x: "log₁₀ density of rows",
      y: "log₁₀ density of codes",
      curves: [
        { name: "middle half of the codes", look: "dots", points: middle },
        { name: "outer codes", look: "dots", points: outer, colour: HUES[4] },
        { name: `fit, slope ${number(slope, 3)}`, points: line(slope), colour: HUES[5] },
        { name: "slope 1/3", look: "dashes", points: line(1 / 3), colour: FAINT },
      ],
    });
  const caption = "If code density follows p(x) to a power, that power is the slope. Least squared error gives 1/3.";
  return [{ id: "density", section: "theory", title: "Code density against data density", caption, draw }];
}

/**
 * @param {NonNullable<Views["annealing"]>} annealing
 * @returns {Chart}
 */
function annealingChart({ parameter, values, places }) {
  const [min, max] = extentOf(values);
  return {
    id: "annealing",
    section: "theory",
    title: "Annealing splits",
    caption: `Each reference vector along the final codebook's principal axis, as ${parameter} moves. Forks are where codes part.`,
    draw: (width) =>
      curvePlot(width, {
        x: parameter,
        y: "place on the principal axis",
        curves: places[0].map((_, k) => ({
          name: `code ${k}`,
          colour: HUES[0],
          points: values.map((value, i) => [value, places[i][k]]),
        })),
        xAxis: { ...logIfWide([min, max], 10), min, max },
        key: legend([], width),
      }),
  };
}

/**
 * @param {NonNullable<Views["neighbourhoods"]>[number]} given
 * @param {BranchViews} branch
 * @returns {Chart[]}
 */
function neighbourhoodCharts({ branch: index, code, partner, partners, values }, branch) {
  /** @type {Extent} */
  const extent = [0, extentOf(values.flat())[1]];
  const meaning = "probability of receiving it";
  const common = { section: "theory", title: "Coupled neighbourhood" };
  const sends = `Where code ${code} is received, through the coupling and the kernels,`;
  /** @type {Chart[]} */
  const charts =
    (branch.axes?.length ?? 0) > 1 || isPlanar(branch)
      ? partners.map((other, i) => ({
          ...common,
          id: `neighbourhood.${i}`,
          caption: `${sends} when branch ${partner} sends code ${other}.`,
          draw: (width) =>
            tileMap(width, {
              branch,
              index,
              colouring: byValue(meaning, values[i], extent, BLUES, width),
              word: (k) => (k === code ? "k" : ""),
              tags: new Map([[code, "k"]]),
            }),
        }))
      : [
          {
            ...common,
            id: "neighbourhood",
            caption: `${sends} for each code of branch ${partner}. Uncoupled, all rows would be alike.`,
            draw: (width) =>
              heatMap(width, {
                x: "received code",
                y: `code sent by ${partner}`,
                columns: upTo(branch.size).map(String),
                rows: partners.map(String),
                values,
                meaning,
                ramp: BLUES,
                extent,
              }),
          },
        ];
  return charts.map((chart) => ofBranch(chart, branch));
}

/**
 * @param {Record<string, number>} metrics
 * @returns {Chart[]}
 */
function splitCharts(metrics) {
  const names = Object.keys(metrics)
    .filter((name) => name.startsWith("d1."))
    .map((name) => name.slice(3));
  if (names.length === 0) return [];
  const [d0, d1] = ["d0", "d1"]
    .map((part) => names.map((name) => metrics[`${part}.${name}`]))
    .map((values) => [...values, total(values)]);
  const levels = [...names, "all"];
  const stacks = [
    { name: "D₀ − D₁: the true distortion", values: d0.map((value, b) => value - d1[b]) },
    { name: "D₁: what the other branches' codes win back", values: d1 },
  ];
  const find = (/** @type {number} */ b) => ({ lines: [levels[b], `D₀ ${number(d0[b])}`, `D₁ ${number(d1[b])}`] });
  const caption =
    "A whole bar is D₀, the distortion when a branch is decoded from its own code alone. Training lowers their sum.";
  const draw = (/** @type {number} */ width) => barPlot(width, { x: "branch", y: "distortion", levels, stacks, find });
  return [{ id: "split", section: "theory", title: "The D₀/D₁ split", caption, draw }];
}
