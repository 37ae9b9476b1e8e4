/** The parts of a board that are words: the data, the chain and the metrics. */
import { explain } from "./glossary.js";
import { counted, make, number, parameters, plain, table } from "./text.js";

/**
 * @param {Views[]} runs
 * @param {string[]} names
 * @param {string[][]} [differences] between two runs
 * @returns {HTMLElement[]}
 */
export function summary(runs, names, differences) {
  const parts = runs.flatMap(({ experiment, ...views }, r) =>
    !experiment
      ? []
      : make(
          "div",
          "card",
          ...(runs.length > 1 ? [make("h3", "", names[r])] : []),
          aboutData(views, experiment),
          chain(views, experiment),
          ...remarks(views),
        ),
  );
  return [...parts, ...(differences ? [differencesTable(differences, names)] : []), ...metricsTable(runs, names)];
}

/**
 * @param {Views} views
 * @param {Record<string, any>} experiment
 */
function aboutData({ files, rows, charted, width, sweep }, experiment) {
  const { data, transforms = [], optimiser, clusters, holdout, seed } = experiment;
  const sources = (files?.length ? files : [data.path ?? []].flat()).map(String);
  const source =
    sources.length === 0
      ? `the source ${data.type ?? "in memory"}`
      : sources.length > 3
        ? `${sources.slice(0, 2).join(", ")} and ${sources.length - 2} more files`
        : sources.join(", ");
  const size = rows === undefined ? "Trained on" : `${counted(rows, "row")} of ${counted(width ?? 0, "column")} from`;
  const counts =
    rows !== undefined && charted !== undefined && charted > rows
      ? `, which are scored apart. The charts count all ${number(charted)} rows, as the run's tables do`
      : "";
  const facts = [
    [
      "Data",
      `${size} ${source}${data.label === null || data.label === undefined ? "" : `, labelled by ${data.label}`}`,
    ],
    ["Held out", holdout > 0 ? `${number(100 * holdout)}% of the rows${counts}` : ""],
    ["Transforms", plain(transforms)],
    ["Training", `${plain(optimiser)}, seed ${seed}`],
    ["Clusters", clusters ? plain(clusters) : ""],
    [
      "Study",
      sweep
        ? `${counted(sweep.folders.length, "run")}; the settings here are those of the first${sweep.failures[0] ? " that finished" : ""}`
        : "",
    ],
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
 * @param {Record<string, any>} experiment
 */
function chain({ branches = [] }, { pipeline }) {
  // A number of branches share their stages, and so one lane.
  const alike = typeof pipeline.branches === "number";
  /** @type {Record<string, any>[]} */
  const all = alike
    ? [{ ...pipeline, name: pipeline.branches > 1 ? `0 to ${pipeline.branches - 1}, each` : "0" }]
    : (pipeline.branches ?? [pipeline]);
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
function remarks({ notes, omitted = [], branches = [], branchCount = 0, inDataUnits, charted, sweep }) {
  const lines = [
    ...(notes ?? []),
    ...omitted,
    ...(charted === undefined && !sweep
      ? ["the charts that need rows are left out; fmc report draws them from any data"]
      : []),
    ...(branches.length < branchCount
      ? [`only the first ${branches.length} of ${number(branchCount)} branches have charts`]
      : []),
    ...(branches.length > 1 && branches[0].summand
      ? ["a decoded row is the sum of a vector from each branch, and that sum is the reference vector in the metrics"]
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
 * @param {string[][]} differences
 * @param {string[]} names
 */
function differencesTable(differences, names) {
  const same = "The settings and the stages' versions are the same.";
  return make("div", "card differences", differences.length > 0 ? table(["setting", ...names], differences) : same);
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
