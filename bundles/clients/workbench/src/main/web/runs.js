/** The list of runs, from which two are chosen to compare. */

import { addressOf, button, el, figure, fill, heading, table } from "./dom.js";
import { get, isUnfinished, keepDrawn } from "./server.js";

/** @import { Page, Pulse, Summary } from "./types.js" */

/** @param {string} path */
export function nameOf(path) {
  return path.replace(/^runs\//, "");
}

/** @type {Page} */
export function runsPage(root, _query, left) {
  /** @type {string[]} */
  let chosen = [];
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();
  const compare = button(
    "Compare",
    () => (location.hash = addressOf("compare", { a: chosen[0] ?? "", b: chosen[1] ?? "" })),
    { className: "primary", disabled: true },
  );

  /** A third tick takes the place of the first. @param {string} path */
  function toggle(path) {
    chosen = chosen.includes(path) ? chosen.filter((other) => other !== path) : [...chosen.slice(-1), path];
    boxes.forEach((box, other) => (box.checked = chosen.includes(other)));
    compare.disabled = chosen.length < 2;
  }

  /** @param {Summary} run */
  function line({ path, finished, runs, rows, metrics, stages }) {
    const box = el("input", {
      type: "checkbox",
      ariaLabel: `Compare ${nameOf(path)}`,
      checked: chosen.includes(path),
      onchange: () => toggle(path),
    });
    boxes.set(path, box);
    return [
      runs === 0 && box,
      [
        el("a", { href: addressOf("run", { path }), className: "name" }, nameOf(path)),
        runs > 0 && el("span", { className: "badge" }, `${runs} runs`),
      ],
      stages.branches ? `branches ${stages.branches}` : stages.lattice,
      stages.encoder,
      stages.kernels ?? stages.coupling,
      figure(rows),
      figure(metrics?.distortion),
      figure(metrics?.quantisationError),
      new Date(finished).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    ];
  }

  return keepDrawn("tasks", left, async () => {
    /** @type {[Summary[], Pulse]} */
    const [runs, { tasks }] = await Promise.all([get("runs"), get("pulse")]);
    const headings = [
      "",
      "Run",
      "Lattice",
      "Encoder",
      "Channel",
      "Rows",
      "Distortion",
      "Quantisation error",
      "Finished",
    ];
    fill(
      root,
      heading("Runs", el("span", { className: "quiet" }, "Tick two to see them side by side"), compare),
      tasks
        .filter(isUnfinished)
        .map(({ id, name, phase }) =>
          el(
            "p",
            { className: "note" },
            el("a", { href: addressOf("live", { id: `${id}` }) }, name),
            ` is ${phase.toLowerCase()}.`,
          ),
        ),
      el(
        "section",
        { className: "card runs" },
        runs.length > 0
          ? table(headings, runs.map(line))
          : el(
              "p",
              { className: "quiet" },
              "No run has finished here yet. ",
              el("a", { href: "#compose" }, "Compose one"),
              ".",
            ),
      ),
    );
  });
}
