/** One finished run, or two side by side. */

import { clustersPanel } from "./clusters.js";
import { addressOf, button, complaint, el, fill, heading } from "./dom.js";
import { open } from "./draft.js";
import { codeChooser, membersPanel } from "./members.js";
import { isComparable, nameOf, outcomeOf } from "./runs.js";
import { get, post } from "./server.js";

/** @import { Detail, Page, Summary } from "./types.js" */

/**
 * Charts whose codes open their rows.
 * @param {HTMLElement} root
 * @param {Detail[]} runs
 * @param {AbortSignal} left
 * @param {string[][]} [differences] between two runs
 */
function showCharts(root, runs, left, differences) {
  if (left.aborted) return;
  const paths = runs.map((run) => run.summary.path);
  /** @type {Views[]} */
  const views = runs.map((run) => JSON.parse(run.views));
  const members = membersPanel();
  /** @type {(run: number, branch: number, code: number) => Promise<void>} */
  const list = (run, branch, code) =>
    members.show({ path: paths[run] ?? "", branch, code }, views[run]?.branches?.[branch]?.name ?? "");
  const element = el("div", { className: "board" });
  const codebooks = views.flatMap(({ branches = [] }, run) =>
    branches.map(({ name, size }, branch) => ({
      label: [runs.length > 1 && nameOf(paths[run] ?? ""), name && `branch ${name}`].filter(Boolean).join(", "),
      size,
      choose: (/** @type {number} */ code) => list(run, branch, code),
    })),
  );
  for (const { summary, notes } of runs) {
    const whose = runs.length > 1 ? `${nameOf(summary.path)}: ` : "";
    root.append(...notes.map((note) => el("p", { className: "note" }, whose + note)));
  }
  if (codebooks.length > 0) root.append(codeChooser(codebooks));
  root.append(element, members.element);
  const board = fmcCharts.show(element, views, {
    names: paths.map(nameOf),
    onCode: ({ run, branch, code }) => list(run, branch, code),
    linkOf: (folder) => addressOf("run", { path: `${paths[0]}/${folder}` }),
    differences,
  });
  left.addEventListener("abort", () => board.dispose());
}

/**
 * A server refuses an escaped "%" in a path, so "~" takes the place of "%".
 * @param {string} path
 * @param {string} file
 */
function addressOfFile(path, file) {
  const escaped = (/** @type {string} */ name) => encodeURIComponent(name).replaceAll("~", "%7E").replaceAll("%", "~");
  return [...path.split("/"), file].map(escaped).join("/");
}

/**
 * @param {HTMLElement} root
 * @param {string} path
 */
async function editCopy(root, path) {
  try {
    open(await post("copy", { path }));
    location.hash = "#compose";
  } catch (failure) {
    root.prepend(complaint(failure));
  }
}

/** @type {Page} */
export async function runPage(root, query, left) {
  const path = query.get("path") ?? "";
  /** @type {[Detail, Summary[]]} */
  const [detail, all] = await Promise.all([get("run", { path }), get("runs")]);
  const { summary } = detail;
  const lone = isComparable(summary);
  const sweep = all.find((run) => path.startsWith(`${run.path}/`));
  const others = all.filter((run) => isComparable(run) && run.path !== path);
  /** @type {HTMLSelectElement} */
  const compare = el(
    "select",
    {
      ariaLabel: "Compare with",
      onchange: () => (location.hash = addressOf("compare", { a: compare.value, b: path })),
    },
    new Option("Compare with…", ""),
    others.map((run) => new Option(nameOf(run.path), run.path)),
  );
  const files = detail.files.map((file) =>
    el(
      "a",
      { href: addressOfFile(path, file), ...(file.endsWith(".html") ? { target: "_blank" } : { download: file }) },
      file,
    ),
  );
  const inner = others
    .filter((run) => run.path.startsWith(`${path}/`))
    .reverse()
    .map((run) => el("a", { href: addressOf("run", { path: run.path }) }, run.path.slice(path.length + 1)));
  fill(
    root,
    heading(
      nameOf(path),
      lone && others.length > 0 && compare,
      summary.state !== "unfinished" && button("Edit a copy", () => editCopy(root, path)),
    ),
    outcomeOf(summary) && el("p", { className: summary.state === "failed" ? "fault" : "note" }, outcomeOf(summary)),
    sweep &&
      el(
        "p",
        { className: "links" },
        el("span", {}, "A run of"),
        el("a", { href: addressOf("run", { path: sweep.path }) }, nameOf(sweep.path)),
        summary.result?.point,
      ),
    el("p", { className: "links" }, el("span", {}, `In ${path}:`), files),
    !summary.result && inner.length > 0 && el("p", { className: "links" }, el("span", {}, "Its finished runs:"), inner),
  );
  /** @type {Views | undefined} */
  const views = lone ? JSON.parse(detail.views) : undefined;
  const branch = views?.branchCount === 1 ? views.branches?.[0] : undefined;
  if (branch?.mapped && !left.aborted) {
    root.append(Object.assign(clustersPanel(path, branch, left), { open: query.has("clusters") }));
  }
  if (detail.views) showCharts(root, [detail], left);
}

/** @type {Page} */
export async function comparePage(root, query, left) {
  const paths = [query.get("a") ?? "", query.get("b") ?? ""];
  /** @type {[string[][], ...Detail[]]} */
  const [differences, ...runs] = await Promise.all([
    get("differences", Object.fromEntries(query)),
    ...paths.map((path) => get("run", { path })),
  ]);
  const links = paths.map((path) =>
    el("a", { href: addressOf("run", { path }), className: "button" }, `Open ${nameOf(path)}`),
  );
  fill(root, heading(paths.map(nameOf).join(" beside "), ...links));
  showCharts(root, runs, left, differences);
}
