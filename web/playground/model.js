// The page's side of a worker.

export class Model {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(error: Error) => void>} */
  #waiting = new Set();

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  call(request) {
    const worker = (this.#worker ??= this.#start());
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      port1.addEventListener("message", ({ data }) => {
        port1.close();
        this.#waiting.delete(reject);
        if ("report" in data) reject(new Error(data.report));
        else resolve(data.value);
      });
      port1.start();
      worker.postMessage(request, [port2]);
    });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.stop(new Error("The model could not be loaded.")));
    return worker;
  }

  /**
   * Ends whatever is running. An idle worker is kept.
   * @param {Error} [reason]
   */
  stop(reason = new DOMException("Stopped.", "AbortError")) {
    if (this.#waiting.size === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}
