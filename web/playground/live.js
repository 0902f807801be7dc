// Answers the viewer by running the program again, which repeats exactly.
/** @import { Direction, Move, Oracle, Recording, Survey } from "../viewer/data.js" */
/** @import { Program } from "./link.js" */
import { Model } from "./model.js";

/** A window has this many steps, of which that many come before the step that is wanted. */
const WINDOW = 20_000;
const LEAD = 5_000;
/** The operations of this many steps on each side are fetched together. */
const OPERATIONS_REACH = 1_500;
/** The first survey answers at once. If that has not seen the whole run, the second takes some seconds. */
const QUICK = { steps: WINDOW, fuel: 3_000_000, jobs: 2_000, lines: 10_000 };
const PATIENT = { steps: 30_000_000, fuel: 100_000_000, jobs: 100_000, lines: 250_000 };

/** A long survey has a worker to itself, so that stepping and the editor's checks go on meanwhile. */
const [foreground, background] = [new Model(), new Model()];

/**
 * @param {Program} program
 * @param {string} [name] the file to take for the entry
 */
function requestFor({ files, host, kind }, name = files[0][0]) {
  const module = kind && name === files[0][0] ? kind === "module" : undefined;
  const texts = Object.fromEntries(files);
  return { command: "view", name, source: texts[name], files: texts, host: host || undefined, module };
}

/**
 * @param {Program} program
 * @param {string} name
 * @returns {Promise<{ fault: import("../package/types.js").Fault | null, kind: string | null, host: string | null }>}
 */
export function check(program, name) {
  return foreground.call({ ...requestFor(program, name), query: "check" });
}

export function stopEverything() {
  [foreground, background].forEach((model) => model.stop());
}

/** @implements {Oracle} */
export class LiveRun {
  start = 1;
  #request;
  /** The recording that the foreground's worker has, unless that has been restarted since. */
  #kept = { first: 0, generation: 0 };
  /** @type {Promise<Survey> | undefined} */
  #patientSurvey;

  /** @param {Program} program */
  constructor(program) {
    this.#request = requestFor(program);
  }

  /** @type {(model: Model, query: object | string) => Promise<any>} */
  #ask = (model, query) => model.call({ ...this.#request, query });

  /** @returns {Promise<Survey>} */
  quickSurvey() {
    return this.#ask(foreground, { survey: QUICK });
  }

  survey() {
    return (this.#patientSurvey ??= this.#ask(background, { survey: PATIENT }).catch((error) => {
      this.#patientSurvey = undefined;
      throw error;
    }));
  }

  stopWaiting() {
    background.stop();
  }

  /** @param {number} first */
  #record(first) {
    this.#kept = { first, generation: foreground.generation };
    return this.#ask(foreground, { record: [first, WINDOW] });
  }

  /**
   * @param {number} step
   * @returns {Promise<Recording>}
   */
  async recording(step) {
    const recording = await this.#record(Math.max(1, step - LEAD));
    // Large states cut a window short.
    const isShort = recording.first + recording.event.length <= step && recording.cut && step > 1;
    return isShort ? this.#record(Math.max(1, step - 20)) : recording;
  }

  /** @type {(recording: Recording, query: object) => Promise<any>} */
  #askAbout = async ({ first }, query) => {
    if (this.#kept.first !== first || this.#kept.generation !== foreground.generation) await this.#record(first);
    return this.#ask(foreground, query);
  };

  /** @type {(query: object) => Promise<any>} */
  #askSurvey = (query) => this.survey().then(() => this.#ask(background, query));

  /** @type {(move: Move, direction: Direction, from: number) => Promise<number | null>} */
  target = (move, direction, from) => this.#askSurvey({ target: [move, direction, from] });

  /** @type {Oracle["nextVisit"]} */
  nextVisit = (file, line, from) => this.#askSurvey({ nextVisit: [file, line, from] });

  /** @type {Oracle["operations"]} */
  operations = (_, step) =>
    this.#ask(foreground, { operations: [Math.max(1, step - OPERATIONS_REACH), step + OPERATIONS_REACH] });

  /** @type {Oracle["whySite"]} */
  whySite = (recording, site, hit) => this.#askAbout(recording, { whySite: [site, hit] });

  /** @type {Oracle["whyOutput"]} */
  whyOutput = (recording, line) => this.#askAbout(recording, { whyOutput: line });

  /** @type {Oracle["whyUncaught"]} */
  whyUncaught = () => this.#ask(this.#patientSurvey ? background : foreground, "whyUncaught");
}
