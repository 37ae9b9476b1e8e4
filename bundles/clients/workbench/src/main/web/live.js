/** A run as it trains. One that is too quick to watch is played from its start. */

import { addressOf, button, complaint, el, fill, heading } from "./dom.js";
import { blame } from "./draft.js";
import { ask, explain, get, isUnfinished, pause } from "./server.js";

/** @import { News, Page, Status } from "./types.js" */

const FRAME_MILLIS = 110;
const SECTIONS = ["maps", "training"];

/**
 * @param {Status} status
 * @param {News["frame"]} frame the one on show
 */
function describe({ phase, cancelled, run, index, count, step }, frame) {
  const epoch = frame && `epoch ${frame.done} of ${frame.total}`;
  const doing = `${step.training && epoch ? epoch : step.words} (step ${step.number} of ${step.count}${step.seconds > 0 ? `, for ${step.seconds} s` : ""})`;
  return {
    WAITING: "Waiting for an earlier run",
    RUNNING: `${cancelled ? "Stopping" : "Running"}${count > 1 ? ` ${index + 1} of ${count}, ${run}` : ""}: ${doing}`,
    DONE: frame ? `Finished; playing ${epoch}` : "Finished",
    FAILED: "Failed",
    CANCELLED: "Cancelled",
  }[phase];
}

/** @type {Page} */
export async function livePage(root, query, left) {
  const id = query.get("id") ?? "";
  const bar = el("progress", { max: 1, value: 0, ariaLabel: "Progress" });
  const words = el("p", { className: "quiet", role: "status" });
  const messages = el("div");
  const element = el("div", { className: "board" });
  const cancel = button("Cancel", () => ask("cancel", { id }));
  const result = el("a", { className: "button primary", hidden: true }, "See the result");
  const back = el("a", { className: "button", href: "#compose", hidden: true }, "Back to the experiment");
  /** @type {ReturnType<typeof fmcCharts.show> | undefined} */
  let board;
  /** @type {News["frame"]} */
  let shown;
  let run = 0;
  left.addEventListener("abort", () => board?.dispose());

  for (let first = true; ; first = false) {
    /** @type {[News, unknown]} */
    const [{ status, frame }] = await Promise.all([
      get("news", { id, run, seen: shown?.done ?? 0 }),
      pause(first ? 0 : FRAME_MILLIS),
    ]);
    if (left.aborted) return;
    if (first) fill(root, heading(status.name, cancel, back, result), bar, words, messages, element);
    if (frame) {
      const views = [JSON.parse(frame.views)];
      if (board) board.update(views);
      else board = fmcCharts.show(element, views, { sections: SECTIONS });
      [shown, run] = [frame, status.index];
    }
    const playing = status.phase === "DONE" && status.count === 1 && frame;
    const finished = addressOf("run", { path: status.folder });
    bar.value = playing ? playing.done / playing.total : status.share;
    words.textContent = describe(status, shown);
    cancel.hidden = !isUnfinished(status);
    cancel.disabled = status.cancelled;
    Object.assign(result, { href: finished, hidden: status.phase !== "DONE" });
    if (isUnfinished(status) || playing) continue;

    if (status.phase === "DONE") return location.replace(finished);
    back.hidden = false;
    if (status.fault) {
      blame(status.id, status.fault);
      fill(messages, complaint(explain(status.fault)));
    }
    return;
  }
}
