// The draft, its marks and its history. Session storage keeps them across a reload or Back.

import { applied, difference, marked, surviving } from "./spans.js";

const VERSIONS = 200;
const STORED_VERSIONS = 20; // A browser stores about five million characters for a site.
const PAUSE_MS = 1000; // Typing without a pause this long is undone in one step.

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`lexdb ${location.pathname} ${name}`));
  } catch {
    return null;
  }
}

/** Store a value, and say whether the browser allowed it. */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`lexdb ${location.pathname} ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export class Draft {
  now = recall("now") ?? { text: "", marks: [], caret: 0 };
  past = recall("past") ?? [];
  future = recall("future") ?? [];
  isStored = true;
  #typedAt = -Infinity;

  constructor(onChange) {
    this.onChange = onChange;
  }

  get text() {
    return this.now.text;
  }

  /** Take the text as the writer has now typed it. */
  type(text, caret) {
    if (text === this.text) return;
    const edit = difference(this.text, text, caret);
    const isKeystroke = edit.end - edit.start <= 1 && edit.replacement.length <= 1;
    const version = { text, marks: surviving(this.now.marks, edit), caret };
    if (isKeystroke && performance.now() - this.#typedAt < PAUSE_MS) this.#become(version);
    else this.#push(version);
    this.#typedAt = isKeystroke ? performance.now() : -Infinity;
  }

  substitute(edit) {
    const marks = marked(this.text, this.now.marks, edit);
    const caret = edit.start + edit.replacement.length;
    this.now.caret = edit.end;
    this.#push({ text: applied(this.text, edit), marks, caret });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.#step(from.pop());
  }

  #push(version) {
    this.past = [...this.past, this.now].slice(-VERSIONS);
    this.future = [];
    this.#step(version);
  }

  #step(version) {
    this.#typedAt = -Infinity;
    for (const name of ["past", "future"]) {
      if (!remember(name, this[name].slice(-STORED_VERSIONS))) remember(name, []);
    }
    this.#become(version);
  }

  #become(version) {
    this.now = version;
    this.isStored = remember("now", version);
    this.onChange();
  }
}
