// What `ref262::viewer` serializes. It is private to one release. Offsets are in UTF-16 code units.
import type { Cause, ContextKind, Edit, EnvironmentRecord, Host, Position, Value } from "../package/types.js";

export type Move = "key" | "into" | "over" | "out";
export type Direction = "forward" | "backward";
export type View = "spec" | "tutorial" | "es3";

export interface Fault {
  kind: "refused" | "thrown" | "unfinished" | "other";
  title: string;
  message: string;
  hint: string | null;
  place: (Position & { start: number; end: number }) | null;
  stack: string[];
  step: number | null;
}

export interface Line {
  index: number;
  number: number;
  text: string;
  step: number | null;
  isForErrors: boolean;
  fault: Fault | null;
}

export interface Survey {
  host: Host;
  console: { lines: Line[]; calls: number };
  fault: Fault | null;
  hasUncaught: boolean;
  steps: number;
  isWhole: boolean;
  remarks: string[];
}

export interface Source {
  name: string;
  text: string;
  tokens: [kind: string, start: number, end: number][];
  tree: string | null;
}

export interface Spot {
  source: number;
  line: number;
  start: number;
  end: number;
  instruction: [code: number, index: number] | null;
}

export interface Context {
  id: number;
  kind: ContextKind;
  title: string;
  line: number | null;
  isCreating: boolean;
  lexicalEnvironment: number | null;
  variableEnvironment: number | null;
  privateNames?: string[];
  copyOf?: number;
}

export interface RecordCard extends EnvironmentRecord {
  title: string;
  es3Title: string;
  hasThis: boolean;
  this: Value | null;
}

/** Each record goes by its index in the context's chain, or past that in the global record's parts. */
export interface Arrangement {
  boxes: { title: string; records: number[]; outer: number | string | null }[];
  scopeChain: number[] | null;
  thisLabel: string;
  this: number | null;
}

export interface CardRow {
  key: string;
  text: string;
  type: Value["type"];
  link?: { object?: number; record?: number; context?: number };
  arrow?: "reference" | "prototype" | "closure";
}

export interface Card {
  title: string;
  rows: CardRow[];
}

export interface Job {
  id: number;
  title: string;
  detail: string;
  due: number | null;
  context: number | null;
  promise: number | null;
}

export interface PromiseCard {
  id: number;
  origin: string | null;
  state: string;
  result: Value | null;
  reactions: [text: string, context: number | null][];
}

export interface Turn {
  step: number;
  job: Job;
  stage: string;
  phase: string | null;
  why: string;
}

export interface EventLoop {
  phases: string[];
  queues: [name: string, title: string][];
  turns: Turn[];
  clock: [step: number, milliseconds: number][];
  hasPromises: boolean;
}

export interface Layout {
  cards: [left: number, top: number, width: number, height: number][];
  routes: [from: number, to: number, points: [x: number, y: number][]][];
}

export interface ToldEvent {
  op: string;
  sentence: string;
  clause: string | null;
  name: string | null;
}

export interface Recording {
  first: number;
  sources: Source[];
  codes: ({ title: string; instructions: [index: number, line: number, text: string][] } | null)[];
  spots: (Spot | null)[];
  events: ToldEvent[];
  // These five have an item for each step.
  spot: number[];
  event: number[];
  depth: number[];
  environment: number[];
  changed: number[];
  cells: [parent: number, key: string | number][];
  values: string[];
  changes: number[];
  chapters: { step: number; layout: number; ids: number[] }[];
  layouts: Layout[];
  eventLoop: EventLoop | null;
  unused: { this: boolean; arguments: boolean; ofFiles: string[]; files: number[] };
  moves: { move: Move; direction: Direction; from: number[]; to: number[] }[];
  stops: number[];
  sites: [source: number, start: number, end: number, hits: number[]][];
  departures: Record<string, string>;
  late: string | null;
  cut: string | null;
}

export interface Reply {
  title: string;
  step: number;
  summary: string;
  causes: Cause[];
  advice: string | null;
  fix: Edit[];
  details: [title: string, lines: string[]][];
  clauses: string[];
}

export type OperationRow = { step: number; depth: number; result?: string } & (
  | { kind: "operation"; name: string; given: string; clause: string; at: number | null }
  | { kind: "expression"; text: string; start: number; end: number }
  | { kind: "body"; text: string }
);

export interface Passage {
  title: string;
  rows: OperationRow[];
  isCut: boolean;
}

export interface Operations {
  first: number;
  last: number;
  passages: Passage[];
  switches: [step: number, passage: number][];
}

export interface Page {
  entry: string;
  survey: Survey;
  windows: {
    recording: Recording;
    operations: Operations;
    whySite: Record<number, Record<number, Reply>>;
    whyOutput: Record<number, Reply>;
  }[];
  whyUncaught: Reply | null;
  step: number | null;
}

/** Answers the viewer's questions about one run. A rejection's message is for the reader. */
export interface Oracle {
  /** The earliest step that it has. */
  start: number;
  /** The one that follows the run furthest. */
  survey(): Promise<Survey>;
  /** One that has that step, if there is such a step. */
  recording(step: number): Promise<Recording>;
  /** These two are asked for what may lie outside the recording. They give null if the run has no such step. */
  target(move: Move, direction: Direction, from: number): Promise<number | null>;
  nextVisit(file: string, line: number, from: number): Promise<number | null>;
  operations(recording: Recording, step: number): Promise<Operations>;
  whySite(recording: Recording, site: number, hit: number): Promise<Reply | null>;
  whyOutput(recording: Recording, line: number): Promise<Reply | null>;
  whyUncaught(): Promise<Reply | null>;
}
