// Which step is shown, and getting to another, which may be in another window of the run.
/** @import { Direction, Move, Oracle, Survey } from "./data.js" */
import { Run } from "./run.js";
import { grouped } from "./words.js";

export class Journey {
  step = 1;
  /** What changes are marked against. */
  earlierStep = 1;
  /** Counts the requests to move, so that a slow one does not undo a later one. */
  #requests = 0;

  /**
   * @param {Oracle} oracle
   * @param {Survey} survey
   * @param {Run} run
   * @param {{ arrive(): void, say(message: string, offer?: [label: string, step: number]): void }} listener
   */
  constructor(oracle, survey, run, listener) {
    this.oracle = oracle;
    this.survey = survey;
    this.run = run;
    /** The earliest step that can be shown. */
    this.start = oracle.start;
    this.listener = listener;
  }

  get last() {
    return Math.max(this.survey.steps, this.run.last);
  }

  /** Whether the recording has every step that there is in that direction. @param {Direction} direction */
  #reachesEnd(direction) {
    return direction === "forward" ? !this.run.recording.cut : this.run.first === this.start;
  }

  /**
   * Waits for the oracle, and answers whether nothing else has been asked for since.
   * @param {string} message
   * @param {(isLatest: () => boolean) => Promise<unknown>} work
   */
  async #wait(message, work) {
    const request = ++this.#requests;
    const isLatest = () => request === this.#requests;
    this.listener.say(message);
    try {
      return (await work(isLatest)) === true;
    } catch (error) {
      if (isLatest()) this.listener.say(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /** Waits until the run has been followed as far as it will be. Answers whether nothing else has been asked for since. */
  awaitSurvey() {
    return this.#wait("Looking for that step…", async (isLatest) => {
      this.survey = await this.oracle.survey();
      if (isLatest()) this.listener.say("");
      return isLatest();
    });
  }

  /** Nothing that is still being waited for will arrive. */
  abandon() {
    this.#requests++;
  }

  /**
   * Answers whether it got there.
   * @param {number} step
   * @returns {Promise<boolean>}
   */
  async go(step) {
    if (!this.run.has(step)) {
      return this.#wait(`Recording the steps around ${grouped(step)}…`, async (isLatest) => {
        const run = new Run(await this.oracle.recording(step));
        if (!run.has(step))
          throw new Error(`Step ${grouped(step)} cannot be shown. ${run.recording.cut ?? "The run ends before it."}`);
        if (isLatest()) [this.run, this.step] = [run, step];
        return isLatest() && this.go(step);
      });
    }
    this.abandon();
    // Going forwards marks what changed on the way. Going back marks what led to the step.
    this.earlierStep = step > this.step ? this.step : (this.run.target("key", "backward", step) ?? step);
    this.step = step;
    this.listener.arrive();
    return true;
  }

  /**
   * @param {Move | "event"} move
   * @param {Direction} direction
   */
  async move(move, direction) {
    const isForward = direction === "forward";
    const end = () => (isForward ? this.last : (this.run.first === this.start && this.firstKeyStep()) || this.start);
    const finish = async () => {
      const hasRoom = isForward ? this.step < end() : this.step > end();
      if (hasRoom) return this.go(end());
      const last = this.survey.isWhole ? "This is the end of the run." : "The run was followed no further than this.";
      this.listener.say(isForward ? last : `This is the start of the ${this.start === 1 ? "run" : "recording"}.`);
      return false;
    };
    if (move === "event") {
      const step = this.step + (isForward ? 1 : -1);
      return step >= this.start && step <= this.last ? this.go(step) : finish();
    }
    const near = this.run.target(move, direction, this.step);
    if (near) return this.go(near);
    if (this.#reachesEnd(direction)) return finish();
    return this.#wait("Looking for that step…", async (isLatest) => {
      const far = await this.oracle.target(move, direction, this.step);
      if (!isLatest()) return false;
      if (far) return this.go(far);
      if (this.survey.isWhole || !isForward) return finish();
      throw new Error(`That does not happen in the ${grouped(this.last)} steps that were followed.`);
    });
  }

  /** Where the program's own code starts, in this recording. */
  firstKeyStep() {
    return this.run.target("key", "forward", this.run.first) ?? this.run.last;
  }

  /**
   * @param {number} source
   * @param {number} line
   */
  async runToLine(source, line) {
    const { run, step } = this;
    const visits = run.recording.stops.filter(
      (stop) => run.spot(stop)?.source === source && run.spot(stop)?.line === line,
    );
    const next = visits.find((visit) => visit > step);
    if (next) return this.go(next);
    const earlier = visits.findLast((visit) => visit < step);
    const giveUp = () => {
      const within = this.survey.isWhole ? "" : ` in the ${grouped(this.last)} steps that were followed`;
      const message =
        visits.length > 0
          ? `Line ${line} does not run again after this step${within}.`
          : `No statement on line ${line} runs after this step${within}.`;
      this.listener.say(message, earlier ? ["Go back to its last run", earlier] : undefined);
      return false;
    };
    if (this.#reachesEnd("forward")) return giveUp();
    return this.#wait(`Looking for line ${line}…`, async (isLatest) => {
      const far = await this.oracle.nextVisit(run.recording.sources[source].name, line, step);
      return isLatest() && (far ? this.go(far) : giveUp());
    });
  }
}
