/** A study: metrics against the swept settings, and its runs. */
import { logIfWide } from "./axes.js";
import { curvePlot } from "./curves.js";
import { explain } from "./glossary.js";
import { extentOf, grouped, total, upTo } from "./numbers.js";
import { make, number, plain, table } from "./text.js";

/**
 * Something that differs between runs.
 * @typedef {{path: string, levels: unknown[], chosen: number[]}} Factor
 */

/**
 * @param {Sweep} sweep
 * @returns {Factor[]} the settings, then the variant if there is one
 */
function factorsOf({ settings, variants }) {
  const levels = [...new Set(variants)];
  return variants[0]
    ? [...settings, { path: "variant", levels, chosen: variants.map((name) => levels.indexOf(name)) }]
    : settings;
}

/**
 * Those that claims compare with come first, then those that they are about, and those that never change last.
 * @param {Views} views
 * @param {Sweep} sweep
 */
function metricsInOrder({ expect }, { metrics }) {
  const claimed = new Set(expect?.map((verdict) => verdict.metric));
  const compared = new Set(expect?.flatMap(({ target }) => target?.references.map(({ metric }) => metric) ?? []));
  const rank = (/** @type {string} */ name) =>
    compared.has(name) ? 0 : claimed.has(name) ? 1 : new Set(metrics[name]).size > 1 ? 2 : 3;
  return Object.keys(metrics).sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function sweepCharts(views) {
  const { sweep } = views;
  if (!sweep) return [];
  const all = factorsOf(sweep);
  const unseeded = all.filter(({ path }) => path !== "seed");
  const factors = unseeded.length > 0 ? unseeded : all;
  const seeds =
    factors.length < all.length ? sweep.settings.find(({ path }) => path === "seed")?.levels.length : undefined;
  const swept = factors.filter(({ path, levels }) => path !== "variant" && levels.length > 1);
  return metricsInOrder(views, sweep).flatMap((metric) =>
    (swept.length > 0 ? swept : factors.slice(-1)).map((along) => ({
      id: `sweep.${metric}.${along.path}`,
      section: "sweep",
      title: `${metric} against ${along.path}`,
      caption: explain(metric),
      remark:
        seeds && seeds > 1
          ? `Points are means over ${seeds} seeds; whiskers reach the lowest and the highest.`
          : undefined,
      draw: (/** @type {number} */ width) =>
        sweepPlot(
          width,
          metric,
          sweep.metrics[metric],
          along,
          factors.filter((factor) => factor !== along),
        ),
    })),
  );
}

/**
 * @param {number} width
 * @param {string} metric
 * @param {(number | null)[]} values by run
 * @param {Factor} along
 * @param {Factor[]} others each combination of these gets a curve
 */
function sweepPlot(width, metric, values, along, others) {
  const numeric = along.path !== "seed" && along.levels.every((level) => typeof level === "number");
  const place = (/** @type {number} */ run) => (numeric ? Number(along.levels[along.chosen[run]]) : along.chosen[run]);
  const runs = upTo(values.length).filter((run) => values[run] !== null);
  const groups = [...grouped(runs, (run) => others.map(({ chosen }) => chosen[run]).join()).values()];
  const curves = groups.map((members) => ({
    name:
      others
        .map(
          ({ path, levels, chosen }) =>
            (path === "variant" ? "" : `${path.split(".").at(-1)} `) + plain(levels[chosen[members[0]]]),
        )
        .join(", ") || metric,
    look: /** @type {"both" | "dots"} */ (numeric ? "both" : "dots"),
    points: [...grouped(members, place)]
      .sort(([a], [b]) => a - b)
      .map(([x, repeats]) => {
        const found = repeats.map((run) => Number(values[run]));
        return [x, total(found) / found.length, ...(found.length > 1 ? extentOf(found) : [])];
      }),
  }));
  const levels = numeric ? undefined : along.levels.map(plain);
  return curvePlot(width, {
    x: along.path,
    y: metric,
    curves,
    levels,
    xAxis: numeric ? logIfWide(extentOf(runs.map(place)), 30) : {},
  });
}

/**
 * @param {Views} views
 * @param {Sweep} sweep
 * @param {BoardOptions["linkOf"]} linkOf
 */
export function runsTable(views, sweep, linkOf) {
  const factors = factorsOf(sweep);
  const metrics = metricsInOrder(views, sweep).slice(0, 6);
  const rows = sweep.folders.slice(0, 500).map((folder, run) => {
    const name = make("a", "", folder);
    const address = sweep.failures[run] ? undefined : linkOf?.(folder, sweep.linked?.[run] ?? false);
    if (address) name.href = address;
    if (sweep.failures[run]) name.append(make("b", "fails", " ✗ failed"));
    const settings = factors.map(({ levels, chosen }) => plain(levels[chosen[run]]));
    return [name, ...settings, ...metrics.map((metric) => number(sweep.metrics[metric][run], 5))];
  });
  const header = ["run", ...factors.map(({ path }) => path), ...metrics];
  const part = rows.length < sweep.folders.length ? `These are the first ${rows.length} runs. ` : "";
  const classes = header.map((_, c) => (c > factors.length ? "figure" : "name"));
  const failures = sweep.folders.flatMap((folder, run) =>
    sweep.failures[run] ? [make("p", "fails", `${folder} failed: ${sweep.failures[run]}`)] : [],
  );
  return [
    table(header, rows, classes),
    ...failures.slice(0, 20),
    make("p", "lead", `${part}Every run and metric is in sweep.csv.`),
  ];
}
