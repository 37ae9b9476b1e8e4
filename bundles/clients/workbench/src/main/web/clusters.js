/** The panel in which a run's codes are grouped anew, and its clusters are merged and named. */

import { addressOf, button, complaint, el, figure, fill, table } from "./dom.js";
import { post } from "./server.js";

/**
 * Each change makes a new run, and opens it.
 * @param {string} path of the run
 * @param {BranchViews} branch its only one
 * @param {AbortSignal} left
 */
export function clustersPanel(path, { clusters = [], clusterNames = [], counts }, left) {
  const status = el("div", { role: "status" });
  const fields = el("fieldset");
  const rows = [...new Set(clusters)]
    .sort((a, b) => a - b)
    .map((cluster) => ({
      cluster,
      codes: clusters.flatMap((own, code) => (own === cluster ? [code] : [])),
      tick: el("input", { type: "checkbox", ariaLabel: `Merge cluster ${cluster}` }),
      name: el("input", { type: "text", ariaLabel: `Name of cluster ${cluster}`, value: clusterNames[cluster] ?? "" }),
    }));
  const count = el("input", {
    type: "text",
    ariaLabel: "Number of clusters",
    placeholder: "auto",
    className: "count",
    value: rows.length || "",
  });

  /** @param {() => Promise<string>} request gives the new run's path */
  async function apply(request) {
    fields.disabled = true;
    fill(status, el("p", { className: "quiet" }, "Writing the new run…"));
    try {
      const made = await request();
      if (!left.aborted) location.hash = addressOf("run", { path: made, clusters: "open" });
    } catch (failure) {
      fill(status, complaint(failure));
    }
    fields.disabled = false;
  }

  const regroup = () => apply(() => post("regroup", { path, count: count.value.trim().replace(/^(auto)?$/, "0") }));

  function save() {
    const ticked = rows.filter(({ tick }) => tick.checked).map(({ cluster }) => String(cluster));
    const changed = rows.filter(({ cluster, name }) => name.value !== (clusterNames[cluster] ?? ""));
    const names = Object.fromEntries(changed.map(({ cluster, name }) => [cluster, name.value]));
    if (ticked.length === 0 && changed.length === 0) {
      fill(status, complaint("Tick the clusters to merge, or type a name."));
    } else {
      apply(() => post("clusters", { path }, { merges: ticked.length > 0 ? [ticked] : [], names }));
    }
  }

  const lines = rows.map(({ cluster, codes, tick, name }) => [
    tick,
    figure(cluster),
    figure(codes.length),
    counts && figure(codes.reduce((sum, code) => sum + (counts[code] ?? 0), 0)),
    name,
  ]);
  fill(
    fields,
    el("div", { className: "bar" }, "Group the codes anew into", count, "clusters", button("Regroup", regroup)),
    rows.length > 0 && [
      table(["Merge", "Cluster", "Codes", "Rows", "Name"], lines),
      el(
        "div",
        { className: "bar" },
        button("Merge and name", save, { className: "primary" }),
        el("span", { className: "quiet" }, "The ticked clusters become one, and so do clusters with one name."),
      ),
    ],
  );
  const summary = el("summary", {}, rows.length > 0 ? "Regroup, merge or name the clusters" : "Group the codes");
  return el("details", { className: "card clusters" }, summary, fields, status);
}
