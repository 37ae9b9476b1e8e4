/** What the server sends; each is a record in fmc.workbench. */

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  const?: Json;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export interface Stage {
  kind: string;
  type: string;
  bundle: string;
  version: string;
  description: string;
  extensions: string[];
  parameters: Record<string, Schema>;
}
export interface Catalogue {
  stages: Stage[];
  schema: Schema;
}

export interface Draft {
  name: string;
  base: string;
  json: string;
}
export interface Opened {
  draft: Draft;
  notes: string[];
  fault?: Fault;
}
export interface Validation {
  /** 0 if the settings are at fault. */
  runs: number;
  withRows?: boolean;
  fault?: Fault;
}
export interface Shelf {
  examples: string[];
  experiments: string[];
  data: string[];
}
export interface Fault {
  place: string;
  problem: string;
}

export interface Status {
  id: number;
  name: string;
  phase: "WAITING" | "RUNNING" | "DONE" | "FAILED" | "CANCELLED";
  cancelled: boolean;
  run: string;
  index: number;
  count: number;
  share: number;
  step: { words: string; number: number; count: number; training: boolean; seconds: number };
  folder: string;
  fault?: Fault;
}
export interface News {
  status: Status;
  frame?: { done: number; total: number; views: string };
}
export interface Pulse {
  folder: string;
  stamp: number;
  tasks: Status[];
}

export interface Summary {
  path: string;
  finished: number;
  state: "done" | "failed" | "cancelled" | "unfinished";
  reason: string;
  result?: {
    runs: number;
    point?: string;
    orphan: boolean;
    rows?: number;
    metrics?: Record<string, number>;
    stages: Record<string, string>;
  };
}
export interface Detail {
  summary: Summary;
  files: string[];
  views: string;
  notes: string[];
}
export interface Members {
  total: number;
  texts: string[];
  titles: string[];
  notes: string[];
  rows: { indexInFile: number; texts: string[]; values: (number | null)[] }[];
}

export interface BundleEntry {
  name: string;
  version: string;
  state: string;
  jar: string;
  stages: string[];
  problems: string[];
}
export interface Bundles {
  places: string[];
  entries: BundleEntry[];
}

/** Fills an element. The signal fires when the user leaves the page. */
export type Page = (root: HTMLElement, query: URLSearchParams, left: AbortSignal) => Promise<void>;

/** What the page sets on its elements. Nothing here takes markup. */
export type Properties = Partial<
  Pick<HTMLElement, "id" | "className" | "title" | "hidden" | "role" | "ariaLabel" | "spellcheck"> &
    Pick<HTMLInputElement, "type" | "placeholder" | "autocomplete" | "checked" | "disabled"> &
    Pick<HTMLAnchorElement, "href" | "target" | "download"> &
    Record<"onclick" | "oninput" | "onchange" | "onclose" | "ontoggle", () => void> & {
      value: string | number;
      max: number;
      open: boolean;
      htmlFor: string;
    }
>;
