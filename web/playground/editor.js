// The editor for one file at a time. Nothing is completed or closed for the user, so the text is what was typed.
/** @import { Edit } from "../package/types.js" */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--context)" },
  { tag: [tags.string, tags.regexp], color: "var(--record)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--parked)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

/**
 * Marks that last until the text changes.
 * @returns {[StateField<import("@codemirror/view").DecorationSet>, import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>]}
 */
function passingMarks() {
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, change) =>
      change.effects.findLast((it) => it.is(set))?.value ?? (change.docChanged ? Decoration.none : marks),
    provide: (it) => EditorView.decorations.from(it),
  });
  return [field, set];
}
const [FAULT, SET_FAULT] = passingMarks();
const [CURRENT, SET_CURRENT] = passingMarks();

export class Editor {
  #view = new EditorView();
  element = this.#view.dom;
  #extensions;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const leave = { key: "Escape", run: () => (this.#view.contentDOM.blur(), true) };
    this.#extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      javascriptLanguage,
      syntaxHighlighting(COLOURS),
      placeholder("Type or paste JavaScript here, and press Run."),
      // The page runs the program on Mod-Enter.
      keymap.of([leave, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program. Escape leaves the editor.", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      FAULT,
      CURRENT,
    ];
  }

  /** A file's text, with its own selection and history of changes. @param {string} doc */
  createState(doc) {
    return EditorState.create({ doc, extensions: this.#extensions });
  }

  get state() {
    return this.#view.state;
  }

  set state(state) {
    this.#view.setState(state);
  }

  focus() {
    this.#view.focus();
  }

  /** @param {{ start: number, end: number }} [range] */
  markFault(range) {
    const { doc } = this.state;
    if (!range || range.start > doc.length) return this.#view.dispatch({ effects: SET_FAULT.of(Decoration.none) });
    const line = doc.lineAt(range.start);
    // An error at the very end is marked on the last character.
    const start = Math.max(line.from, Math.min(range.start, line.to - 1));
    const end = Math.min(line.to, Math.max(range.end, this.state.wordAt(start)?.to ?? 0, start + 1));
    const underline = start < end ? [Decoration.mark({ class: "at-fault" }).range(start, end)] : [];
    this.#view.dispatch({
      effects: SET_FAULT.of(Decoration.set([Decoration.line({ class: "faulty" }).range(line.from), ...underline])),
    });
  }

  /** @param {number} [line] the one that the run has reached */
  markCurrent(line) {
    const marks =
      line && line <= this.state.doc.lines
        ? [Decoration.line({ class: "here" }).range(this.state.doc.line(line).from)]
        : [];
    this.#view.dispatch({ effects: SET_CURRENT.of(Decoration.set(marks)) });
  }

  /**
   * @param {number} offset
   * @param {boolean} takesCaret
   */
  scrollTo(offset, takesCaret) {
    const anchor = Math.min(offset, this.state.doc.length);
    this.#view.dispatch({
      selection: takesCaret ? { anchor } : undefined,
      effects: EditorView.scrollIntoView(anchor, { yMargin: 40 }),
    });
  }

  /** @param {Edit[]} edits */
  apply(edits) {
    const offset = (/** @type {number} */ line, /** @type {number} */ column) =>
      this.state.doc.line(line).from + column - 1;
    const changes = edits.map((it) => ({
      from: offset(it.line, it.column),
      to: offset(it.endLine, it.endColumn),
      insert: it.text,
    }));
    this.#view.dispatch({ changes, userEvent: "fix" });
  }
}
