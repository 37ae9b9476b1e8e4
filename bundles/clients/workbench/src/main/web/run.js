/** One finished run, or two side by side. */

import { clustersPanel } from "./clusters.js";
import { addressOf, button, complaint, el, fill, heading } from "./dom.js";
import { open } from "./draft.js";
import { membersPanel } from "./members.js";
import { nameOf } from "./runs.js";
import { get, post } from "./server.js";

/** @import { Detail, Page, Summary } from "./types.js" */

/**
 * Charts whose codes open their rows.
 * @param {HTMLElement} root
 * @param {Detail[]} runs
 * @param {AbortSignal} left
 */
function showCharts(root, runs, left) {
  if (left.aborted) return;
  const paths = runs.map((run) => run.summary.path);
  const members = membersPanel();
  const element = el("div", { className: "board" });
  root.append(element, members.element);
  const board = fmcCharts.show(
    element,
    runs.map((run) => JSON.parse(run.views)),
    {
      names: paths.map(nameOf),
      onCode: ({ run, branch, code, name }) => members.show({ path: paths[run] ?? "", branch, code }, name),
    },
  );
  left.addEventListener("abort", () => board.dispose());
}

/**
 * @param {string} path
 * @param {string} file
 */
function addressOfFile(path, file) {
  return [...path.split("/"), file].map(encodeURIComponent).join("/");
}

/**
 * @param {HTMLElement} root
 * @param {string} path
 */
async function editCopy(root, path) {
  try {
    const { draft } = await post("experiment", { name: `${path}/experiment.json` });
    open({
      draft: {
        ...draft,
        name: nameOf(path)
          .replace(/-\d+(?=\/|$)/, "")
          .replaceAll("/", "-"),
      },
      notes: [],
    });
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
  const lone = detail.summary.runs === 0;
  const others = all.filter((run) => run.runs === 0 && run.path !== path);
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
      button("Edit a copy", () => editCopy(root, path)),
    ),
    el("p", { className: "links" }, el("span", {}, `In ${path}:`), files),
    lone
      ? el("p", { className: "quiet" }, "Click a code on a map to see its rows.")
      : el("p", { className: "links" }, el("span", {}, "Its runs:"), inner),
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
  /** @type {Detail[]} */
  const runs = await Promise.all(paths.map((path) => get("run", { path })));
  const links = paths.map((path) =>
    el("a", { href: addressOf("run", { path }), className: "button" }, `Open ${nameOf(path)}`),
  );
  fill(root, heading(paths.map(nameOf).join(" beside "), ...links));
  showCharts(root, runs, left);
}
