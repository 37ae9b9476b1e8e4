/** The panel that lists one code's rows, a page at a time. */

import { button, complaint, el, figure, fill, table } from "./dom.js";
import { nameOf } from "./runs.js";
import { post } from "./server.js";

/** @typedef {{ path: string, branch: number, code: number }} Code */

const PAGE = 100;
/** Enough to show a float32 as it was written. */
const DIGITS = 7;

export function membersPanel() {
  const element = el("aside", { className: "members", ariaLabel: "A code's rows", hidden: true });
  let latest = 0;

  /**
   * @param {Code} chosen
   * @param {string} branch its name; empty if the pipeline has no other
   * @param {number} [skip]
   */
  async function show(chosen, branch, skip = 0) {
    const turn = ++latest;
    const title = `Code ${chosen.code}${branch ? ` of ${branch}` : ""} in ${nameOf(chosen.path)}`;
    /** @type {(summary: string, body: Node | false, ...actions: Node[]) => void} */
    const draw = (summary, body, ...actions) => {
      if (turn !== latest) return;
      const close = button("Close", () => (element.hidden = true));
      const words = [el("h2", {}, title), el("span", { className: "quiet" }, summary)];
      fill(element, el("div", { className: "bar" }, words, el("div", { className: "actions" }, actions, close)), body);
    };
    element.hidden = false;
    draw("Reading the data…", false);
    try {
      /** @type {import("./types.js").Members} */
      const { total, texts, columns, rows } = await post("members", { ...chosen, skip });
      const end = skip + rows.length;
      const cells = rows.map((row) => [
        figure(row.index + 1),
        ...row.texts,
        ...row.values.map((x) => figure(x, DIGITS)),
      ]);
      const pages = [
        button("Previous", () => show(chosen, branch, skip - PAGE), { disabled: skip === 0 }),
        button("Next", () => show(chosen, branch, end), { disabled: end >= total }),
      ];
      draw(
        total > PAGE ? `${skip + 1}–${end} of ${total} rows` : `${total || "no"} ${total === 1 ? "row" : "rows"}`,
        total > 0 && table(["Row", ...texts, ...columns], cells),
        ...(total > PAGE ? pages : []),
      );
    } catch (failure) {
      draw("", complaint(failure));
    }
  }

  return { element, show };
}
