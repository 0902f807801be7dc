// The JSON that ref262 writes. Lines and columns count from 1, and columns and offsets in UTF-16 code units.

export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface Value {
  /**
   * As `typeof` gives it, but `null` for null, `opaque` for what only a getter or a proxy could tell, and `spec` for a
   * value of one of the specification's own types.
   */
  type:
    | "undefined"
    | "null"
    | "boolean"
    | "number"
    | "bigint"
    | "string"
    | "symbol"
    | "object"
    | "function"
    | "opaque"
    | "spec";
  text: string;
  /** An object's id. Built-in objects have none. */
  id?: number;
  /** The length of a string that an event has cut. */
  length?: number;
}

export interface Import {
  module: string;
  name: string;
  environment: number | null;
}

export interface Binding {
  name: string;
  mutable: boolean;
  deletable: boolean;
  /** Null while it is uninitialized. */
  value: Value | null;
  import?: Import;
}

export type RecordKind = "declarative" | "object" | "function" | "global" | "module";

export interface EnvironmentRecord {
  id: number;
  kind: RecordKind;
  outer: number | null;
  bindings: Binding[];
  thisBindingStatus?: "lexical" | "initialized" | "uninitialized";
  thisValue?: Value;
  functionObject?: Value;
  newTarget?: Value;
  bindingObject?: Value;
  isWithEnvironment?: boolean;
  objectRecord?: number;
  declarativeRecord?: number;
  module?: string;
}

export type ContextKind = "realm" | "script" | "module" | "eval" | "function" | "builtin" | "job";

export interface Context {
  id: number;
  kind: ContextKind;
  /** Set for a class's default constructor, whose kind is `builtin`. */
  defaultConstructor?: boolean;
  name: string;
  phase: "creation" | "execution";
  lexicalEnvironment: number | null;
  variableEnvironment: number | null;
  privateEnvironment: number | null;
  file: string | null;
  line: number | null;
  column: number | null;
}

export interface Property {
  key: string;
  value: Value;
  writable: boolean;
  enumerable: boolean;
  configurable: boolean;
  get?: Value;
  set?: Value;
}

/** What one `then` or `await` has left on a pending promise. */
export interface Reaction {
  onFulfilled: Value | null;
  onRejected: Value | null;
  /** The promise that takes the result. */
  promise: Value | null;
  /** The context that an `await` will resume. */
  context: number | null;
  /** The built-in that registered it. */
  method: string | null;
  place: Position | null;
}

/** An internal slot, which has one of the optional fields. */
export interface Slot {
  reactions?: Reaction[];
  name: string;
  value?: Value;
  list?: Value[];
  entries?: [Value, Value][];
  text?: string;
  context?: number;
  environment?: number;
}

export interface HeapObject {
  id: number;
  text: string;
  prototype: Value | null;
  extensible: boolean;
  properties: Property[];
  slots: Slot[];
  definedAt?: Position;
}

export interface Job {
  id: number;
  kind: string;
  callback: Value | null;
  enqueuedBy: number | null;
  enqueuedAt: Position | null;
  /** In milliseconds from the start of the run. */
  due: number | null;
  /** Where the program asked for it, by a `then`, an `await` or a timer's call. */
  place?: Position;
  /** For a promise's job, the id of the promise under what became of it. */
  cause?: { fulfilled?: number; rejected?: number; resolved?: number };
  /** For the job of an `await`, the context that it will resume. */
  context?: number;
}

export type QueueName = "nextTick" | "microtask" | "animationFrame" | "task" | RareQueueName;
/** A state has these queues only while they hold a job. */
export type RareQueueName = "poll" | "message" | "immediate";
/** Node's three phases, and a browser's two. */
export type LoopPhase = "timers" | "poll" | "check" | "task" | "rendering";

/** An operation of the specification that is entered, open or left. */
export interface Operation {
  /** The title of its clause, such as `ToPrimitive`, `[[Get]]` or `Array.prototype.join`. */
  operation: string;
  /** For steps that the clause set aside to run later, its name for them. */
  closure?: string;
  /** 1 if a statement or the host performs it, 2 if one of those operations does, and so on. */
  level: number;
  /** What it is a method of, or the `this` value of a built-in that is called without `new`. */
  this?: Value;
  newTarget?: Value;
  arguments?: Value[];
  thrown?: Value;
}

export interface State {
  version: number;
  step: number;
  file: string | null;
  line: number | null;
  column: number | null;
  statement: string | null;
  excerpt: string | null;
  /** Bottom first. */
  stack: Context[];
  suspended: Context[];
  /** With the option `on`, the open operations, outermost first. */
  operations?: (Operation & { clause: string; context: number | null })[];
  environments: EnvironmentRecord[];
  privateEnvironments: { id: number; outer: number | null; names: string[] }[];
  heap: HeapObject[];
  queues: Record<Exclude<QueueName, RareQueueName>, Job[]> & Partial<Record<RareQueueName, Job[]>>;
  /** While a task, or one of the microtasks after it, is running. */
  loopPhase?: LoopPhase;
  output: string[];
  /** What else decides which names a `with` record or the global object binds. */
  unlisted?: {
    environment: number;
    bindings: Binding[];
    builtIn: string[];
    hidden: string[];
    undecided: string[];
    isOpen: boolean;
  }[];
}

export type BindingFault =
  "notDefined" | "uninitialized" | "assignmentToConstant" | "alreadyDeclared" | "thisBeforeSuper" | "superCalledTwice";

export interface TraceEvent extends Partial<Operation> {
  /** `Enter`, `Leave` and `Evaluate` repeat the number of the last other event. */
  step: number;
  /** The specification's name for the operation, or `PushContext`, `Statement`, `EnqueueJob` and the like. */
  op: string;
  /** The id of the clause that caused it. */
  clause?: string;
  file?: string;
  line?: number;
  column?: number;
  context?: number;
  depth: number;
  environment?: number;
  name?: string;
  value?: Value;
  answer?: boolean;
  deletable?: boolean;
  kind?: ContextKind;
  defaultConstructor?: boolean;
  reason?: "return" | "throw" | "tailCall" | "done" | "halt" | "start" | "yield" | "await";
  statement?: string;
  /** For `BeginExecution`, where the body starts if it is an arrow function's expression or a field's initializer. */
  body?: Position;
  record?: EnvironmentRecord;
  import?: Import;
  privateEnvironment?: number;
  queue?: QueueName;
  loopPhase?: LoopPhase;
  /** What made a job next, such as `the oldest microtask`. */
  why?: string;
  job?: Job;
  fault?: BindingFault;
  text?: string;
  /** For `Evaluate`, the kind of expression, and the place just after its end. */
  production?: string;
  endLine?: number;
  endColumn?: number;
}

export interface Coverage {
  version: number;
  /** In the order of their ids. `calls` has the ids of the clauses that were entered directly inside each. */
  clauses: { clause: string; operation: string; count: number; calls: string[] }[];
}

export type Milestone = TraceEvent & { during: string | null };

/** An event that an explanation rests on. */
export interface Cause {
  step: number;
  op: string;
  file: string | null;
  line: number | null;
  column: number | null;
  /** The text of that line. */
  excerpt: string | null;
  text: string;
  value?: Value;
}

/** A change to source text. The end is just after what is replaced. */
export interface Edit {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  text: string;
  /** How that line reads afterwards. */
  excerpt: string;
}

export interface Explanation {
  subject: "name" | "this" | "property" | "expression" | "throw" | "rejection" | "output";
  name: string;
  position: Position | null;
  excerpt: string | null;
  step: number;
  op: string | null;
  value: Value | null;
  thrown?: Value;
  fault: BindingFault | null;
  /** Each object that was asked for a property, along the prototypes. */
  walk?: { object: Value; has: "nothing" | "value" | "readOnlyValue" | "accessor" | "exotic" }[];
  /** Each record that was asked, innermost first. */
  asked: { record: EnvironmentRecord; answer: boolean }[];
  created: Milestone | null;
  initialized: Milestone | null;
  lastAssigned: Milestone | null;
  nextChange: Milestone | null;
  shadows: { record: EnvironmentRecord; value: Value | null; declared: Position | null }[];
  diagnosis: string | null;
  summary: string;
  /** Nearest first. */
  causes: Cause[];
  /** How many microtasks in a row led from an `await` or a `then` to the job that went on from it. */
  ticks?: number;
  /** What `fix` does, in words. */
  advice?: string;
  /** In source order. */
  fix?: Edit[];
  /** With the option `tree`, every event of the expression. */
  tree?: TraceEvent[];
  clauses: string[];
}

export interface Answer {
  version: number;
  error: string | null;
  explanations: Explanation[];
}

export interface Range {
  start: number;
  end: number;
  line: number;
  column: number;
}

export interface Scopes {
  version: number;
  file: string;
  scopes: {
    id: number;
    outer: number | null;
    record: RecordKind;
    purpose: string;
    range: Range;
    seenByEval: boolean;
    extensible: boolean;
    bindings: { name: string; kind: string; mutable: boolean; captured: boolean; range: Range }[];
  }[];
  references: {
    name: string;
    range: Range;
    scope: number;
    access: string;
    resolution: string;
    bindingScope: number | null;
    binding: number | null;
    deadZone: string;
  }[];
}

/** What went wrong with a program or a request. */
export interface Fault {
  /** `crash` is the host's stack or memory running out. */
  kind: "syntax" | "import" | "uncaught" | "limit" | "usage" | "crash";
  message: string;
  /** The message with its source line and stack, as the command line prints it. */
  report: string;
  /** A syntax error's offsets. */
  range: [number, number] | null;
}

/** An address or a path, a `URL`, the module's bytes, or a compiled `WebAssembly.Module`. */
export type WasmSource = string | { href: string } | ArrayBuffer | ArrayBufferView | object;

/** Whose globals and event loop a program has. */
export type Host = "node" | "browser" | "mixed" | "none";

export interface ProgramOptions {
  /** By default `node` for a program that only Node could run, and otherwise `mixed`. */
  host?: Host;
  /** The source's name, `main.js` by default. */
  name?: string;
  /** By default a `.mjs` name is a Module, and any other a Script unless it parses only as a Module. */
  module?: boolean;
  /** The texts that it can import, by path. */
  files?: Record<string, string>;
  /** Units of fuel: one burns on each call, backward jump and turn of a built-in's loop. No limit by default. */
  maxSteps?: number;
}

export interface TraceOptions extends ProgramOptions {
  /** `all` by default. `spec` adds `Enter` and `Leave` for each operation, and `Evaluate` for each expression. */
  detail?: "contexts" | "bindings" | "all" | "spec";
  /** The run is cut at this many events, 200,000 by default. */
  maxEvents?: number;
}

export interface PlaceOptions extends ProgramOptions {
  /** A line, or `[FILE:]LINE[:COL]`. `why` also takes a range, as `LINE:COL-LINE:COL`. */
  at?: number | string;
  /** Which time that the place is reached, from 1. */
  hit?: number;
}

export interface WhyOptions extends PlaceOptions {
  /** The number of a line of output, from 1, in place of `at`. */
  output?: number;
  /** Also gives every operation of the expression at the place. */
  tree?: boolean;
}

export interface StateOptions extends PlaceOptions {
  /** The title or the clause id of an operation, in place of `at`: the moment when it is entered. */
  on?: string;
  /** The number of an event, in place of `at`. */
  step?: number;
  /** Lists the built-in globals too. */
  all?: boolean;
}

/** It has one of the first six. Ids count from 1, in the order in which breakpoints are given. */
export interface Breakpoint {
  /** `LINE` or `"[FILE:]LINE[:COL]"`: the first statement at or after it. */
  at?: number | string;
  /** The name of a function of the program. */
  call?: string;
  /** The name or the clause id of an operation of the specification. */
  operation?: string;
  /** A write to any binding of this name. */
  binding?: string;
  /** A write to this property of any object. */
  property?: string;
  throws?: "all" | "uncaught";
  condition?: string;
  /** `3`, `">3"`, `">=3"` or `"%3"`. */
  hits?: number | string;
  /** A message to log in place of pausing. Each `{expression}` is replaced by its value. */
  log?: string;
}

export interface DebugOptions extends ProgramOptions {
  breakpoints?: Breakpoint[];
  stopOnEntry?: boolean;
}

/** `{ in: id }` goes to the next statement of that context, which may be suspended. */
export type Resume = "continue" | "into" | "over" | "out" | "back" | "reverse" | "stop" | { in: number };

export interface Frame {
  /** The context's id. */
  id: number;
  kind: ContextKind;
  name: string;
  position: Position | null;
}

export interface Variable {
  name: string;
  /** Its value in short, or `<uninitialized>`. */
  text: string;
  type: Value["type"] | null;
  isWritable: boolean;
  /** For `members` and `elements`, until the pause ends. */
  holder: number | null;
  elements: number;
}

/** A `context` is a frame's id, by default the topmost that runs source code. A method that fails throws a `Ref262Error`. */
export interface Pause {
  reason: {
    occasion: "entry" | "step" | "debugger" | "place" | "call" | "operation" | "write" | "throw" | "uncaught";
    breakpoints: number[];
    text: string | null;
  };
  step: number;
  /** The past is read-only: `evaluate` and `assign` fail there. */
  isPast: boolean;
  /** Topmost first. */
  stack: Frame[];
  suspended: Frame[];
  state(): State;
  /** The context's Environment Records, innermost first. */
  scopes(context?: number): Variable[];
  members(holder: number): Variable[];
  elements(holder: number, start?: number, end?: number): Variable[];
  /** As a direct eval in that context would. */
  evaluate(code: string, context?: number): Variable;
  /** A name or a path such as `list[0].next`, with no code run. */
  lookUp(path: string, context?: number): Variable | null;
  assign(holder: number, name: string, code: string, context?: number): Variable;
  /** About a name, `LINE:COL`, `output N`, or by default the error that the run ends with. */
  why(subject?: string): Answer;
  addBreakpoint(breakpoint: Breakpoint): number;
  removeBreakpoint(id: number): boolean;
}
