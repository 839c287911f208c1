// Step through the edits of `rewrite`, all of whose offsets count in the text that it was given.

import { applied, growth, overlap, parseEdit, shifted } from "./spans.js";

const CONTEXT = 20; // A refused edit is recognised by this many characters before it.
const refused = new Set();

const nameOf = (text, edit) =>
  text.slice(Math.max(edit.start - CONTEXT, 0), edit.end) + edit.replacement;

export class Review {
  /** Edits that were refused before, and those of words that were already changed, are left out. */
  constructor(cards, { text, marks }) {
    this.edits = [...cards]
      .map((card) => ({ ...parseEdit(text, card.dataset.edit), card }))
      .filter((edit) => !refused.has(nameOf(text, edit)) && !marks.some((m) => overlap(m, edit)));
    this.steps = [{ text, shift: 0, accepted: 0 }]; // one before each edit that has been reached
  }

  get step() {
    return this.steps.at(-1);
  }

  /** The edit to decide on, at its present offsets. There is none after the last. */
  get edit() {
    const edit = this.edits[this.steps.length - 1];
    return edit && shifted(edit, this.step.shift);
  }

  accept() {
    const { edit, step } = this;
    const text = applied(step.text, edit);
    this.steps.push({ text, shift: step.shift + growth(edit), accepted: step.accepted + 1 });
    return edit;
  }

  refuse() {
    refused.add(nameOf(this.step.text, this.edit));
    this.steps.push(this.step);
  }

  /** Go back to the step that has this text, as after an undo, and say whether there is one. */
  follow(text) {
    this.steps.length = this.steps.findLastIndex((step) => step.text === text) + 1;
    return this.steps.length > 0;
  }
}
