// Lays out the library's answer to `why`.
/** @import { Cause, Edit } from "../package/types.js" */
/** @import { Reply } from "./data.js" */
/** @import { Run } from "./run.js" */
import { button, h } from "./dom.js";
import { lastUpTo } from "./run.js";
import { clauseLink, drawProse, fileName, grouped } from "./words.js";

/**
 * Which time a click on a site means: the coming one if it is in the current statement, or else the nearest in the running
 * call, or else the last, or else the first.
 * @param {Run} run
 * @param {number} site
 * @param {number} step
 */
export function hitMeant(run, site, step) {
  const [source, offset, , hits] = run.recording.sites[site];
  const { stops, sources } = run.recording;
  const spot = run.spot(step);
  const between =
    spot?.source === source && sources[source].text.slice(Math.min(offset, spot.start), Math.max(offset, spot.start));
  const isOnThisLine = between !== false && !/[\n\r]/.test(between);
  const coming = hits.findIndex((hit) => hit >= step);
  const isInThisStatement = coming >= 0 && lastUpTo(stops, hits[coming]) === lastUpTo(stops, step);
  const last = hits.findLastIndex((hit) => hit <= step);
  if (isOnThisLine && isInThisStatement) return coming;
  const depthAt = (/** @type {number} */ at) => run.recording.depth[at - run.first];
  let [start, end] = [step, step];
  while (depthAt(start - 1) >= depthAt(step)) start--;
  while (depthAt(end + 1) >= depthAt(step)) end++;
  const isInCall = (/** @type {number} */ hit) => hit >= start && hit <= end && depthAt(hit) === depthAt(step);
  const inCall = [hits.findLastIndex((hit) => hit <= step && isInCall(hit)), hits.findIndex(isInCall)];
  return inCall.find((index) => index >= 0) ?? Math.max(last, 0);
}

/**
 * Says when an answer holds, since the pictures may show another moment.
 * @param {Run} run
 * @param {number} then
 * @param {number} now
 */
export function drawWhen(run, then, now) {
  const state = run.has(then) ? run.state(then) : undefined;
  const contexts = state
    ?.keys("stack")
    .slice(-12)
    .map((index) => state.get("stack", index));
  const call = contexts?.findLast((context) => context.lexicalEnvironment !== null);
  const when = then === now ? "At this step" : `${then < now ? "Earlier" : "Later"}, at step ${grouped(then)}`;
  return [when, call?.kind === "function" && [", in ", h("code", {}, call.title)], ": "];
}

/**
 * @param {Cause} cause
 * @param {(step: number) => void} go
 */
function drawCause({ step, file, line, text }, go) {
  const place = file && line ? `${fileName(file)}:${line}` : `step ${grouped(step)}`;
  const link = h(
    "button",
    { type: "button", class: "cause", title: `Go to step ${grouped(step)}`, "data-step": step },
    h("span", { class: "place" }, place),
    " ",
    drawProse(text),
  );
  link.addEventListener("click", () => go(step));
  return h("li", {}, link);
}

/**
 * @param {Reply} reply
 * @param {(step: number) => void} go
 * @param {(edits: Edit[]) => void} [applyFix]
 */
export function drawReply({ summary, causes, advice, fix, details, clauses }, go, applyFix) {
  const fixed = [...new Set(fix.filter((edit) => edit.excerpt).map((edit) => `${edit.line} | ${edit.excerpt}`))];
  const drawDetail = (/** @type {Reply["details"][0]} */ [title, lines]) =>
    h("details", {}, h("summary", {}, title), h("pre", {}, lines.map((line) => line.replace(/^ {2}/, "")).join("\n")));
  return [
    h("p", { class: "summary" }, drawProse(summary)),
    causes.length > 0 && [
      h("h3", {}, "Causes, nearest first. Click one to go there."),
      h(
        "ol",
        { class: "causes" },
        causes.map((cause) => drawCause(cause, go)),
      ),
    ],
    advice && [
      h("h3", {}, "A fix"),
      h("p", {}, drawProse(advice)),
      h("pre", {}, fixed.join("\n")),
      applyFix && fix.length > 0 && button("Apply it, and run again", () => applyFix(fix)),
    ],
    details.map(drawDetail),
    clauses.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Clauses of the specification"),
        clauses.map((clause) => h("div", {}, clauseLink(clause))),
      ),
  ];
}
