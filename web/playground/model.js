// The page's side of a worker that runs the model.

/** One download serves every worker. @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function download() {
  try {
    const response = await fetch(new URL("ref262.wasm", import.meta.url));
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error(`The model could not be downloaded (${/** @type {Error} */ (cause).message}).`, { cause });
  }
}

export class Model {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(error: Error) => void>} */
  #waiting = new Set();
  /** Counts the times that it has lost what it kept from earlier requests. */
  generation = 0;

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
        if ("value" in data) return resolve(data.value);
        this.generation++;
        reject(new Error(data.message));
      });
      port1.start();
      (compiled ??= download()).then(
        (module) => worker.postMessage({ module, request }, [port2]),
        (error) => (this.#waiting.delete(reject), reject(error)),
      );
    });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener(
      "error",
      () => worker === this.#worker && this.#end(new Error("The model could not be started.")),
    );
    return worker;
  }

  /** Ends whatever is running. An idle worker is kept. */
  stop() {
    if (this.#waiting.size > 0) this.#end(new DOMException("Stopped.", "AbortError"));
  }

  /** @param {Error} reason */
  #end(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.generation++;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}
