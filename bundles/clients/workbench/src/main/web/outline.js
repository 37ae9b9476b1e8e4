/** Where things stand in an experiment's text, which may be half typed and so no JSON. */

import { read } from "./json.js";

const TOKEN = /"(?:\\.|[^"\\\n])*"?|[{}[\],:]|[^\s{}[\],:"]+/g;

/**
 * @typedef {object} Place
 * @property {number} from the offset of its key, or of its value in a list
 * @property {number} to the end of its value's first token
 * @property {string} [text] its value, if that is a string
 */

/**
 * @param {string} text
 * @param {number} [cursor] an offset to describe
 */
export function outline(text, cursor = -1) {
  /** By path. @type {Map<string, Place>} */
  const places = new Map();
  /** The objects and lists that are open. @type {{ key: string | number, wantsKey: boolean, from: number, seen: Set<string> }[]} */
  const open = [];
  const keys = () => open.map(({ key }) => String(key));
  /** @param {boolean} quoted */
  const here = (quoted) => {
    const isKey = open.at(-1)?.wantsKey ?? false;
    return { keys: isKey ? keys().slice(0, -1) : keys(), isKey, quoted };
  };
  /** @type {ReturnType<typeof here> | undefined} */
  let atCursor;
  let repeatsAKey = false;
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const [to, top] = [from + token.length, open.at(-1)];
    if (cursor >= 0 && cursor < to + (/^[^{}[\],:"]/.test(token) || /^"[^"]*$/.test(token) ? 1 : 0)) {
      atCursor ??= here(token.startsWith('"') && cursor > from);
    }
    const string = token.startsWith('"') ? String(read(token) ?? token.slice(1)) : undefined;
    if (token === "}" || token === "]") {
      open.pop();
    } else if (top && token === ",") {
      if (typeof top.key === "number") top.key++;
      else top.wantsKey = true;
    } else if (top && token === ":") {
      top.wantsKey = false;
    } else if (top?.wantsKey) {
      Object.assign(top, { key: string ?? token, from });
      repeatsAKey ||= top.seen.has(string ?? token);
      top.seen.add(string ?? token);
    } else {
      const start = typeof top?.key === "string" ? top.from : from;
      places.set(keys().join("."), { from: start, to, ...(string !== undefined && { text: string }) });
      if (token === "{" || token === "[")
        open.push({ key: token === "{" ? "" : 0, wantsKey: token === "{", from, seen: new Set() });
    }
  }
  return { places, repeatsAKey, atCursor: atCursor ?? here(false) };
}
