// The examples, each under the question that it answers, and the programs that the user has typed.
/** @import { Draft } from "./drafts.js" */
/** @import { Files } from "./link.js" */
import { button, h, note, showDialog } from "../viewer/dom.js";
import { shorten } from "../viewer/words.js";
import { allDrafts, deleteDraft } from "./drafts.js";

/** @param {Draft} draft */
const titleOf = ({ program }) =>
  shorten(
    program.files
      .map(([, text]) => text)
      .join(" ")
      .trim()
      .replace(/\s+/g, " "),
    70,
  );

/** @param {{ openExample(files: Files): void, openDraft(id: string): void }} actions */
export function showGallery({ openExample, openDraft }) {
  /** @type {(text: string, open: () => void) => HTMLElement} */
  const choice = (text, open) => button(text, () => (dialog.close(), open()), { class: "choice" });
  const drawDraft = (/** @type {Draft} */ draft) => {
    const forget = () =>
      confirm("Delete this program from the browser's storage?") && (deleteDraft(draft.id), item.remove());
    const saved = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
    const item = h(
      "li",
      {},
      choice(titleOf(draft), () => openDraft(draft.id)),
      note(saved),
      button("Delete", forget, { class: "link" }),
    );
    return item;
  };
  const drafts = allDrafts().filter(titleOf);
  const dialog = showDialog(
    "What do you want to know?",
    h(
      "ul",
      { class: "gallery" },
      GALLERY.map(({ question, files }) =>
        h(
          "li",
          {},
          choice(question, () => openExample(files)),
        ),
      ),
    ),
    drafts.length > 0 && [
      h("h3", {}, "Your programs, kept in this browser"),
      h("ul", { class: "drafts" }, drafts.map(drawDraft)),
    ],
  );
}
