// A client of `ref262 dap`, for the tests and the benchmark.
import { spawn } from "node:child_process";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { BINARY } from "./browser.js";

export class Client extends DebugClient {
  /**
   * @param {string[]} [options]
   * @param {string} [cwd]
   */
  constructor(options = [], cwd = undefined) {
    super(BINARY, "dap", "ref262");
    this.defaultTimeout = 60_000;
    this.process = spawn(BINARY, ["dap", ...options], { cwd, stdio: ["pipe", "pipe", "inherit"] });
    this.connect(this.process.stdout, this.process.stdin);
  }

  /**
   * Gives the body of the response.
   * @param {string} command
   * @param {object} [options]
   */
  async ask(command, options) {
    return (await this.send(command, options)).body;
  }

  /**
   * Makes a request, and gives the stop that follows, with the running thread's frames.
   * @param {string} command
   * @param {object} [options]
   */
  async stopAfter(command, options = { threadId: 1 }) {
    const [{ body }] = await Promise.all([this.waitForEvent("stopped"), this.send(command, options)]);
    const { stackFrames } = await this.ask("stackTrace", { threadId: 1 });
    return { ...body, frames: stackFrames, line: stackFrames[0].line, frameId: stackFrames[0].id };
  }
}
