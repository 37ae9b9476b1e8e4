/** A run or a study, as fmc.report.RunViews and StudyViews write it. */
interface Views {
  name: string;
  /** Shortened for show. A study of which no run finished has none. */
  experiment?: Record<string, any>;
  /** The name of the study that the run is part of. */
  study?: string | null;
  files?: string[];
  /** The training rows, and the rows that the charts count, which include any that were held out. */
  rows?: number;
  charted?: number;
  /** Why charts are left out. */
  omitted?: string[];
  width?: number;
  inDataUnits?: boolean;
  metrics?: Record<string, number>;
  notes?: string[] | null;
  expect?: Verdict[] | null;
  /** For a study: the claims that hold, and all of them. */
  verdicts?: [number, number];
  branchCount?: number;
  branches?: BranchViews[];
  /** A residual quantiser's has an entry for each of its levels, and then one for each refit. */
  history?: { count: number; epochs: number[]; measures: Record<string, (number | null)[]>; levels?: number };
  space?: Space;
  medians?: { columns: string[]; values: (number | null)[][] };
  fileCounts?: number[][];
  tree?: CodeTree;
  densities?: Densities;
  table?: { count: number; rows: number[]; values: number[][]; blocks?: number[] };
  annealing?: { parameter: string; values: number[]; places: number[][] };
  neighbourhoods?: { branch: number; code: number; partner: string; partners: number[]; values: number[][] }[];
  sweep?: Sweep;
  time?: TimeViews;
}

interface Verdict {
  claim: string;
  run: string;
  metric: string;
  expected: string;
  measured: number | null;
  holds: boolean;
  /** An open end is left out, and one that rests on a missing metric is null. */
  target?: {
    least?: number | null;
    greatest?: number | null;
    references: { metric: string; variant: string; value: number | null }[];
  };
}

/** Its lists have an entry per reference vector. A branch too large to map has no heights, counts or labels. */
interface BranchViews {
  name: string;
  /** The number of codes before the kernels, and after them. */
  sent: number;
  size: number;
  width: number;
  mapped: boolean;
  /** Whether its vectors are added to those of the other branches to make a row. */
  summand?: boolean;
  vectors: Sheet;
  /** Every code but fewer columns, if the vectors are not complete. */
  planes?: Sheet;
  /** For sparse rows, in place of the vectors' columns. */
  heaviest?: { code: number; columns: string[]; values: number[] }[];
  /** By column: its values at equal steps of the transformed scale, if a transform such as asinh bends it. */
  scales?: (number[] | null)[];
  /** The vectors as pictures, if the columns are the cells of grids. */
  fields?: FieldViews[];
  axes?: { name: string; size: number; wraps: boolean }[];
  staggered?: boolean;
  coordinates?: string[];
  positions?: number[][];
  heights?: (number | null)[];
  counts?: number[];
  weights?: number[];
  classes?: string[];
  labels?: number[];
  purities?: number[];
  clusters?: number[];
  /** By cluster; empty if none has a name. */
  clusterNames?: string[];
}

/** Its lists have an entry per node, and a node's parent comes before it. */
interface CodeTree {
  codes: number[];
  parents: number[];
  lengths: number[];
  columns: string[];
  /** By column: each node's value, from 0 for the least to 100 for the greatest. */
  stars: number[][];
}

/** A square histogram for each pair of columns, and within that for each cluster. */
interface Densities {
  columns: string[];
  inDataUnits: boolean;
  /** By column. */
  edges: number[][];
  /** By cluster. */
  weights: number[];
  /** A cell's byte is 255 for all of its cluster's weight, and falls by so much with each halving. */
  stepsPerHalving: number;
  /** In base64. A run of empty cells is a 0 and then its length. */
  cells: string;
}

/** A value is its column's centre plus an offset. The offsets are float32, row-major, in base64. */
interface Sheet {
  columns: string[];
  codes?: number[];
  centres: number[];
  offsets: string;
}

/** One plane of a field, for some of the codes. */
interface FieldViews {
  name: string;
  title: string;
  units: string;
  codes: number[];
  /** From left to right, and from top to bottom. */
  x: FieldAxis;
  y: FieldAxis;
  /** Only one cell in so many is given, along each axis. */
  stride: number;
  /** A picture's height over its width. */
  aspect: number;
  extent: Extent;
  /** In base64, a uint16 for each code and cell: from 0 to 65534 over the extent, or 65535 for no value. */
  levels: string;
}

interface FieldAxis {
  name: string;
  units: string;
  values: number[];
}

/** How each group's rows lie in time. */
interface TimeViews {
  /** What a group is: a code or a cluster. */
  group: string;
  /** The frequencies are by period, and then by group. Of many periods, only the last are given. */
  periods: { kind: string; count: number; names: string[]; frequencies: (number | null)[][] }[];
  sequence?: {
    step: string;
    breaks: number;
    rows: number[];
    spells: number[];
    longest: number[];
    transitions?: number[][];
  };
}

/** Data of one or two columns. */
interface Space {
  columns: string[];
  inDataUnits: boolean;
  low: number[];
  high: number[];
  /** A point for each tuple of reference vectors. */
  codes: number[][];
  /** The codes after some epochs, each as its columns in turn, in steps from low to high. The last are `codes`. */
  film?: { epoch: number; places: number[] }[];
  /** Set by the script, on a copy whose codes are those of an earlier frame. */
  rewound?: boolean;
  /** Pairs of codes, in turn. */
  mesh: number[];
  shown: number;
  drawn: boolean;
  /** In turn: x and y in steps from low to high, and a weight from 1 to 10. */
  dots?: number[];
  steps: number;
  /** The share of the rows in equal bins, and between each distinct code and the next. */
  histogram?: number[];
  between?: number[];
  /** A raster with this side, as a code and its run's length in turn. */
  side?: number;
  cells?: number[];
}

/** Its lists have an entry per run. */
interface Sweep {
  folders: string[];
  variants: string[];
  /** Whether it has a report of its own. */
  linked?: boolean[] | null;
  /** Why it failed; empty if it did not. */
  failures: string[];
  settings: { path: string; levels: unknown[]; chosen: number[] }[];
  metrics: Record<string, (number | null)[]>;
}
