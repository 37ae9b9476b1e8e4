/** Shows the page that the address names. */

import { bundlesPage } from "./bundles.js";
import { composePage } from "./compose.js";
import { addressOf, complaint, el, fill } from "./dom.js";
import { livePage } from "./live.js";
import { comparePage, runPage } from "./run.js";
import { runsPage } from "./runs.js";
import { follow, isUnfinished } from "./server.js";

/** @type {Map<string, { tab: string, draw: import("./types.js").Page }>} */
const PAGES = new Map([
  ["#compose", { tab: "#compose", draw: composePage }],
  ["#live", { tab: "#runs", draw: livePage }],
  ["#runs", { tab: "#runs", draw: runsPage }],
  ["#run", { tab: "#runs", draw: runPage }],
  ["#compare", { tab: "#runs", draw: comparePage }],
  ["#bundles", { tab: "#bundles", draw: bundlesPage }],
]);

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
let visit = new AbortController();

function navigate() {
  visit.abort();
  visit = new AbortController();
  const [name = "", query] = location.hash.split("?");
  const { tab, draw } = PAGES.get(name) ?? { tab: "#compose", draw: composePage };
  for (const link of part("nav").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  const root = el("div", {}, el("p", { className: "quiet" }, "Loading…"));
  fill(part("main"), root);
  draw(root, new URLSearchParams(query), visit.signal).catch((failure) => fill(root, complaint(failure)));
}

addEventListener("hashchange", navigate);
navigate();

follow((pulse) => {
  part("#offline").hidden = pulse !== null;
  if (!pulse) return;
  if (!part("#folder").textContent) part("#folder").textContent = pulse.folder;
  const task = pulse.tasks.find(isUnfinished);
  fill(
    part("#busy"),
    task &&
      el(
        "a",
        { href: addressOf("live", { id: `${task.id}` }) },
        el("span", {}, `${task.name} `),
        `${Math.floor(100 * task.share)}%`,
      ),
  );
});
