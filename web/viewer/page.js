// Starts the viewer in the page that `ref262 view` writes.
import { inflate } from "./packing.js";
import { Viewer } from "./viewer.js";

/** @type {import("./run.js").Recording} */
const recording = JSON.parse(await inflate(document.getElementById("recording")?.textContent ?? ""));
document.title = `${recording.sources[0]?.name ?? "A run"} · ref262`;
new Viewer(recording, async (step) => recording.explanations[step]).mount(
  document.querySelector("main") ?? document.body,
);
