/** Calls to the server. Addresses are relative, so each carries the page's token. */

/** @import { Fault, Pulse, Status } from "./types.js" */
/** @typedef {Record<string, string | number>} Query */

const PULSE_MILLIS = 700;

class LostConnection extends Error {}

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} request
 */
async function call(route, query, request) {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const lost = () => {
    throw new LostConnection("The server did not answer. Try again.");
  };
  const response = await fetch(`${route}?${search}`, request).catch(lost);
  const text = await response.text().catch(lost);
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

/**
 * Repeats a request until the server answers it.
 * @param {() => Promise<any>} request
 */
async function persist(request) {
  for (;;) {
    try {
      return await request();
    } catch (failure) {
      if (!(failure instanceof LostConnection)) throw failure;
      await pause(PULSE_MILLIS);
    }
  }
}

/**
 * @param {string} route
 * @param {Query} [query]
 */
export function get(route, query = {}) {
  return persist(() => call(route, query, {}));
}

/**
 * A request that is sent once, since it makes something.
 * @param {string} route
 * @param {Query} query
 * @param {object} [body] a file, or what to send as JSON
 */
export function post(route, query, body = {}) {
  return call(route, query, {
    method: "POST",
    headers: { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
}

/**
 * A POST that does no harm if it arrives twice, and so can wait out a lost connection.
 * @type {typeof post}
 */
export const ask = (route, query, body) => persist(() => post(route, query, body));

/** @param {number} millis */
export function pause(millis) {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/** @param {Fault} fault */
export function explain({ place, problem }) {
  return place ? `${place}: ${problem}` : problem;
}

/** @param {Status} status */
export function isUnfinished({ phase }) {
  return phase === "WAITING" || phase === "RUNNING";
}

/** Fires "plugins" when a plug-in's jar changes, and "tasks" when a run starts or ends. */
export const changes = new EventTarget();

/**
 * Follows the server for as long as the page is open.
 * @param {(pulse: Pulse | null) => void} show is given null while the server does not answer
 */
export async function follow(show) {
  /** @type {Record<string, string>} */
  const seen = {};
  for (;;) {
    /** @type {Pulse | null} */
    const pulse = await call("pulse", {}, {}).catch(() => null);
    show(pulse);
    const now = pulse && { plugins: `${pulse.stamp}`, tasks: `${pulse.tasks.map((task) => task.id + task.phase)}` };
    for (const [topic, state] of Object.entries(now ?? {})) {
      if (topic in seen && seen[topic] !== state) changes.dispatchEvent(new Event(topic));
      seen[topic] = state;
    }
    await pause(PULSE_MILLIS);
  }
}

/**
 * Draws now, and again after each change until the user leaves the page.
 * @param {"plugins" | "tasks"} topic
 * @param {AbortSignal} left
 * @param {() => Promise<void>} draw
 */
export function keepDrawn(topic, left, draw) {
  changes.addEventListener(topic, draw, { signal: left });
  return draw();
}
