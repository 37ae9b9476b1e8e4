/** The page of bundles: their state, and why one failed. */

import { complaint, el, fill, heading, table } from "./dom.js";
import { get, keepDrawn } from "./server.js";

/** @import { BundleEntry, Bundles, Page } from "./types.js" */

/** @param {BundleEntry[]} entries */
function listing(entries) {
  return table(
    ["Bundle", "Version", "State", "Stages"],
    entries.map(({ name, version, state, jar, stages, problems }) => [
      el("span", { title: jar, className: "name" }, name),
      version,
      el("span", { className: `badge ${state}` }, state),
      [stages.join(", "), ...problems.map(complaint)],
    ]),
  );
}

/** @type {Page} */
export function bundlesPage(root, _query, left) {
  return keepDrawn("plugins", left, async () => {
    /** @type {Bundles} */
    const { places, entries } = await get("bundles");
    const plugins = entries.filter((entry) => entry.jar);
    fill(
      root,
      heading("Bundles"),

      el(
        "section",
        { className: "card bundles" },
        el("h2", {}, "Plug-ins"),
        el(
          "p",
          { className: "quiet" },
          "Drop a jar into ",
          places.flatMap((place, p) => [p > 0 && " or ", el("code", {}, place)]),
          ", and its stages appear at once. A plug-in runs with all your rights.",
        ),
        plugins.length > 0 && listing(plugins),
      ),
      el(
        "section",
        { className: "card bundles" },
        el("h2", {}, "Built in"),
        listing(entries.filter((entry) => !entry.jar)),
      ),
    );
  });
}
