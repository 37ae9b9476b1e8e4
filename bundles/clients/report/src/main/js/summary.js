/** The parts of a board that are words: the data, the chain, the metrics and the claims. */
import { explain } from "./glossary.js";
import { counted, make, number, parameters, plain, table } from "./text.js";

/**
 * @param {Views[]} runs
 * @param {string[]} names
 * @returns {HTMLElement[]}
 */
export function summary(runs, names) {
  const parts = runs.map((views, r) =>
    make(
      "div",
      "card",
      ...(runs.length > 1 ? [make("h3", "", names[r])] : []),
      aboutData(views),
      chain(views),
      ...remarks(views),
    ),
  );
  return [...parts, ...differences(runs, names), ...metricsTable(runs, names)];
}

/** @param {Views} views */
function aboutData({ experiment, files, rows, width, sweep }) {
  const { data, transforms = [], optimiser, clusters, holdout, seed } = experiment;
  const sources = (files?.length ? files : [data.path ?? []].flat()).map(String);
  const source =
    sources.length === 0
      ? `the source ${data.type ?? "in memory"}`
      : sources.length > 3
        ? `${sources.slice(0, 2).join(", ")} and ${sources.length - 2} more files`
        : sources.join(", ");
  const size = rows === undefined ? "Trained on" : `${counted(rows, "row")} of ${counted(width ?? 0, "column")} from`;
  const facts = [
    [
      "Data",
      `${size} ${source}${data.label === null || data.label === undefined ? "" : `, labelled by ${data.label}`}`,
    ],
    ["Held out", holdout > 0 ? `${number(100 * holdout)}% of the rows` : ""],
    ["Transforms", plain(transforms)],
    ["Training", `${plain(optimiser)}, seed ${seed}`],
    ["Clusters", clusters ? plain(clusters) : ""],
    ["Study", sweep ? `${counted(sweep.folders.length, "run")}; the settings here are those of the first` : ""],
  ].filter(([, text]) => text);
  return make("dl", "", ...facts.flatMap(([term, text]) => [make("dt", "", term), make("dd", "", text)]));
}

/**
 * @param {string} symbol
 * @param {...string} lines
 */
function state(symbol, ...lines) {
  return make("div", "state", make("b", "", symbol), ...lines.map((line) => make("span", "", line)));
}

/**
 * @param {string} role
 * @param {string[]} lines
 */
function transition(role, lines) {
  const words = lines.map((line) => make("span", "", line));
  return make("div", "transition", make("small", "", role), make("i"), make("div", "", ...words));
}

/**
 * Out from a row to the received code, and back by Bayes' theorem: the fold.
 * @param {Views} views
 */
function chain({ experiment: { pipeline }, branches = [] }) {
  /** @type {Record<string, any>[]} */
  const all = pipeline.branches ?? [pipeline];
  const stage = (/** @type {any} */ json) => (json?.type ? [json.type, ...parameters(json)] : [plain(json)]);
  // A layer holds a whole pipeline, of which its lattice says enough.
  const higher = pipeline.coupling?.pipeline;
  const link = higher ? { ...pipeline.coupling, pipeline: higher.lattice ?? "with branches" } : pipeline.coupling;
  const coupling = link ? stage(link).map((line, i) => (i === 0 ? `coupling: ${line}` : line)) : [];
  const lanes = all.slice(0, 6).map((branch, b) => {
    const kernels = (branch.kernels ?? []).flatMap(stage);
    const sizes = branches[b] ? [branches[b].sent, branches[b].size].map((size) => [counted(size, "code")]) : [[], []];
    return make(
      "div",
      "chain",
      state(
        "x",
        branch.name ? `branch ${branch.name}` : "a row",
        ...(branch.columns ? [`columns ${plain(branch.columns)}`] : []),
      ),
      transition("encoder P(k|x)", stage(pipeline.encoder)),
      state("k", stage(branch.lattice).join(", "), ...sizes[0]),
      transition("kernel P(j|k)", coupling.length + kernels.length > 0 ? [...coupling, ...kernels] : ["none"]),
      state("j", "received", ...sizes[1]),
      transition("decoder Q(x′|j)", ["Bayes' theorem"]),
      state("x′", "a row again"),
    );
  });
  const more = all.length > lanes.length ? ` The first ${lanes.length} of ${all.length} branches are drawn.` : "";
  return make(
    "div",
    "folded",
    ...lanes,
    make("p", "fold", make("span", "", `error d(x, x′): ${plain(pipeline.error)}.${more}`)),
  );
}

/** @param {Views} views */
function remarks({ notes = [], branches = [], inDataUnits, rows, sweep }) {
  const lines = [
    ...notes,
    ...(rows === undefined && !sweep
      ? ["this report has no rows; give fmc report some data for hits and metrics"]
      : []),
    ...(inDataUnits === false ? ["a transform cannot be undone, so reference vectors are as it leaves them"] : []),
    ...branches.filter((branch) => !branch.mapped).map(({ size }) => `${number(size)} codes are too many to map`),
    ...branches
      .filter(({ planes, width }) => planes && planes.columns.length < width)
      .map(({ planes, width }) => `only the first ${planes?.columns.length} of ${number(width)} columns have planes`),
  ];
  const sentence = (/** @type {string} */ line) => line[0].toUpperCase() + line.slice(1).replace(/\.?$/, ".");
  return lines.length === 0
    ? []
    : [make("ul", "notes", ...[...new Set(lines)].map((line) => make("li", "", sentence(line))))];
}

/**
 * @param {unknown} json
 * @param {string} path
 * @returns {[string, string][]}
 */
function leaves(json, path) {
  if (
    json === null ||
    typeof json !== "object" ||
    "from" in json ||
    Object.values(json).every((item) => Array.isArray(json) && typeof item !== "object")
  ) {
    return [[path, plain(json)]];
  }
  return Object.entries(json).flatMap(([key, value]) => leaves(value, path ? `${path}.${key}` : key));
}

/**
 * @param {Views[]} runs
 * @param {string[]} names
 */
function differences(runs, names) {
  if (runs.length < 2) return [];
  const settings = runs.map((views) => new Map(leaves(views.experiment, "")));
  const rows = [...new Set(settings.flatMap((own) => [...own.keys()]))]
    .map((path) => [path, ...settings.map((own) => own.get(path) ?? "–")])
    .filter(([, ...values]) => new Set(values).size > 1);
  return [
    make("div", "card", rows.length > 0 ? table(["setting", ...names], rows, ["name"]) : "The settings are the same."),
  ];
}

/**
 * @param {Views[]} runs
 * @param {string[]} names
 */
function metricsTable(runs, names) {
  const metrics = [...new Set(runs.flatMap((views) => Object.keys(views.metrics ?? {})))];
  if (metrics.length === 0) return [];
  const pair = runs.length === 2;
  const rows = metrics.map((name) => {
    const values = runs.map((views) => views.metrics?.[name] ?? NaN);
    const change = values[1] - values[0];
    return [
      name,
      ...values.map((value) => number(value, 5)),
      ...(pair ? [(change > 0 ? "+" : "") + number(change, 3)] : []),
      explain(name),
    ];
  });
  const figures = runs.length > 1 ? [...names, ...(pair ? ["change"] : [])] : ["value"];
  const classes = ["name", ...figures.map(() => "figure"), "meaning"];
  return [make("div", "card metrics", table(["metric", ...figures, "meaning"], rows, classes))];
}

/**
 * @param {Views} views
 * @returns {HTMLElement[]}
 */
export function claims({ expect, verdicts }) {
  if (!expect?.length) return [];
  const [held, all] = verdicts ?? [expect.filter((verdict) => verdict.holds).length, expect.length];
  const items = expect.map(({ holds, claim, run, metric, expected, measured }) => {
    const evidence = `${metric}${run ? ` [${run}]` : ""}: expected ${expected}, measured ${number(measured, 6)}`;
    const verdict = make("b", holds ? "holds" : "fails", holds ? "✓ holds" : "✗ fails");
    return make("li", "", verdict, make("div", "", claim, make("small", "", evidence)));
  });
  const part = items.length < all ? ` The first ${number(items.length)} are listed, failures first.` : "";
  return [make("p", "lead", `${number(held)} of ${number(all)} hold.${part}`), make("ul", "card claims", ...items)];
}
