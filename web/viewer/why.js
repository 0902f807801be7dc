// Lays out the library's answer to `why`.
/** @import { Cause, Edit } from "../package/types.js" */
/** @import { Reply } from "./data.js" */
/** @import { Run } from "./run.js" */
import { button, h } from "./dom.js";
import { lastUpTo } from "./run.js";
import { clauseLink, drawProse, fileName, grouped } from "./words.js";

/**
 * Which time a click on a site means: the coming one if it is on the current line, or else the last, or else the first.
 * @param {Run} run
 * @param {number} site
 * @param {number} step
 */
export function hitMeant(run, site, step) {
  const [source, start, , hits] = run.recording.sites[site];
  const { stops, sources } = run.recording;
  const spot = run.spot(step);
  const between =
    spot?.source === source && sources[source].text.slice(Math.min(start, spot.start), Math.max(start, spot.start));
  const isOnThisLine = between !== false && !/[\n\r]/.test(between);
  const coming = hits.findIndex((hit) => hit >= step);
  const isInThisStatement = coming >= 0 && lastUpTo(stops, hits[coming]) === lastUpTo(stops, step);
  const last = hits.findLastIndex((hit) => hit <= step);
  return isOnThisLine && isInThisStatement ? coming : Math.max(last, 0);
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
