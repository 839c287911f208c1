// The writing page. The server words every answer, and this script puts it beside the word.

import { Draft, recall, remember } from "./draft.js";
import { listenToKeys } from "./keys.js";
import { Review } from "./review.js";
import { cancel, post } from "./server.js";
import { paint, revealChosen } from "./sheet.js";
import { overlap, parseEdit, toPoints } from "./spans.js";

const LONGEST_PHRASE = 60; // A longer selection is for copying or deleting, not for looking up.
const NO_EDITS = "No edit is sure enough to suggest. Click a word to see all its substitutes.";
const ONLY_SPACES = "There are only spaces here. Type or paste a sentence.";

const byId = (id) => document.getElementById(id);
const [form, box, panel, results] = ["draft", "draft-text", "panel", "results"].map(byId);
const draft = new Draft(showDraft);
let chosen = null; // the span that the panel is about
let review = null;
let isTouch = false; // Focus would bring up a phone's keyboard.

const say = (message) => (byId("status").textContent = message);
const withoutDraft = (fields) => fields.filter(([name]) => !["text", "seen"].includes(name));
const rememberQuestion = () => remember("question", withoutDraft([...new FormData(form)]));
const changedWord = () => chosen && draft.now.marks.find((mark) => overlap(mark, chosen));

function choose(span) {
  chosen = span;
  paint(draft.now, chosen);
}

/** Forget the answer and any question that is under way, since their offsets may no longer hold. */
function dismiss() {
  cancel();
  review = null;
  const hadFocus = [panel, results].some((part) => part.contains(document.activeElement));
  panel.hidden = true;
  panel.replaceChildren();
  results.replaceChildren();
  if (hadFocus && !isTouch) box.focus({ preventScroll: true });
  choose(null);
  rememberQuestion();
}

function showDraft() {
  if (box.value !== draft.text) {
    box.value = draft.text;
    box.setSelectionRange(draft.now.caret, draft.now.caret);
  }
  const [length, limit] = [toPoints(draft.text), Number(form.dataset.limit)];
  const [now, most] = [length, limit].map((number) => number.toLocaleString("en"));
  byId("count").textContent = `${now} / ${most}`;
  byId("count").classList.toggle("over", length > limit);
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
  say(length > limit ? `The draft is kept whole. Shorten it to ${most} to look words up.` : "");
  if (review?.follow(draft.text)) showEdit();
  else dismiss();
}

function showEdit() {
  const { edit, edits, steps, step } = review;
  if (!edit) {
    dismiss();
    return say(edits.length ? `You accepted ${step.accepted} of ${edits.length}.` : NO_EDITS);
  }
  for (const { card } of edits) card.hidden = card !== edit.card;
  byId("progress").textContent = `${steps.length} of ${edits.length}`;
  say(
    `Edit ${steps.length}: “${draft.text.slice(edit.start, edit.end)}” to “${edit.replacement}”?`,
  );
  choose(edit);
  revealPanel();
}

function revealPanel() {
  panel.scrollIntoView({ block: "nearest" });
  revealChosen();
}

function showAnswer(page) {
  byId("sheet").lang = page.getElementById("sheet").lang;
  if (!byId("settings").lastElementChild.contains(document.activeElement)) {
    byId("settings").lastElementChild.replaceWith(page.getElementById("settings").lastElementChild);
    byId("settings").open ||= page.getElementById("settings").open;
  }
  for (const part of [panel, results])
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  rememberQuestion();
  panel.hidden = panel.children.length < 2; // It always has a button to close it.
  review = byId("progress") && new Review(panel.querySelectorAll(".edit"), draft.now);
  if (review) return showEdit();
  const span = panel.querySelector("[data-span]")?.dataset.span;
  choose(span && parseEdit(draft.text, span));
  const [mark, restore] = [changedWord(), panel.querySelector("[data-does=restore]")];
  if (mark) Object.assign(restore, { hidden: false, textContent: `Put back “${mark.was}”` });
}

/** Send the draft with some other fields, and say whether the answer is now on the page. */
async function ask(others) {
  panel.ariaBusy = "true";
  try {
    const page = await post(form, [["text", draft.text], ...withoutDraft(others)]);
    if (!page) return false;
    say("");
    showAnswer(page);
    return !panel.hidden;
  } catch (error) {
    say(error.message);
    return false;
  } finally {
    panel.ariaBusy = "false";
  }
}

const askWithForm = (...others) => ask([...others, ...new FormData(form)]);

function focusPanel() {
  document.activeElement.blur(); // On a phone, the panel is hidden while the reasons have focus.
  const first = panel.querySelector(".choice .pill, .offer .pill, [data-does=accept]");
  (first ?? panel).focus({ preventScroll: true });
  revealPanel();
}

/** Ask about the selected words, or else about the word at the caret. */
async function lookUp() {
  const [start, end] = [box.selectionStart, box.selectionEnd].map((at) => toPoints(box.value, at));
  const isPhrase = box.value.slice(box.selectionStart, box.selectionEnd).trim();
  if (!draft.text.trim() || end - start > LONGEST_PHRASE) return dismiss();
  const target = { start, end, word: "", pos: "", lemma: "", sense: "" };
  return askWithForm(isPhrase ? ["set", new URLSearchParams(target)] : ["at", start]);
}

function substitute(edit) {
  const old = draft.text.slice(edit.start, edit.end);
  draft.substitute(edit);
  choose({ start: edit.start, end: edit.start + edit.replacement.length });
  revealChosen();
  choose(null);
  say(`“${old}” is now “${edit.replacement}”.`);
}

async function submit(button) {
  if (button.name === "use") return substitute(parseEdit(draft.text, button.value));
  const part = results.contains(button) ? results : panel;
  if (button.name === "review") {
    dismiss();
    say("Reading the draft…");
  }
  if (!(await askWithForm([button.name, button.value]))) return;
  if (part === results && results.querySelector(".card")) (byId("looked-up") ?? results).focus();
  else focusPanel();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(draft.text);
    say("The draft is on the clipboard.");
  } catch {
    box.select();
    say(
      document.execCommand("copy") ? "The draft is on the clipboard." : "Copy the selected text.",
    );
  }
}

const does = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  copy,
  close: dismiss,
  async lookUp() {
    say("");
    if (await lookUp()) focusPanel();
    else byId("status").textContent ||= "Put the cursor in a word, or select a short phrase.";
  },
  accept: () => review && draft.substitute(review.accept()),
  refuse() {
    review?.refuse();
    if (review) showEdit();
  },
  restore: () => substitute({ ...changedWord(), replacement: changedWord().was }),
  explain() {
    byId("why").open = true;
    results.focus({ preventScroll: true });
    results.scrollIntoView();
  },
  return: focusPanel,
};

function listen() {
  listenToKeys(box, panel, does);
  box.addEventListener("input", () => draft.type(box.value, box.selectionEnd));
  box.addEventListener("click", async () => (await lookUp()) && isTouch && revealPanel());
  byId("settings").addEventListener("change", () => form.checkValidity() && askWithForm());
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  addEventListener("keydown", () => (isTouch = false), { capture: true });
  addEventListener("click", ({ target }) => does[target.closest("[data-does]")?.dataset.does]?.());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (draft.text.trim()) submit(event.submitter);
    else say(ONLY_SPACES);
  });
  addEventListener("beforeunload", (event) => draft.isStored || event.preventDefault());
  // The draft may have been edited on another page of this tab since this one was put away.
  addEventListener("pageshow", (event) => event.persisted && draft.isStored && location.reload());
}

/** Take up a text that came with the page, or else the draft and the question that the tab kept. */
async function start() {
  const [arrived, kept] = [box.value, draft.text];
  const question = arrived ? [...new FormData(form)] : (recall("question") ?? []);
  const db = form.elements.db ? [["db", form.elements.db.value]] : [];
  history.replaceState(
    null,
    "",
    location.pathname + (db.length ? `?${new URLSearchParams(db)}` : ""),
  );
  document.body.classList.add("has-script");
  document.querySelector("main > [role=alert]")?.remove();
  box.autocomplete = "off";
  results.tabIndex = -1;
  byId("why").open = Boolean(byId("ranking"));
  if (arrived) draft.type(arrived, arrived.length);
  showDraft();
  listen();
  if (draft.text.trim() && (await ask([...db, ...question.filter(([name]) => name !== "db")])))
    revealPanel();
  if (arrived && kept && kept !== arrived) say("Undo brings back your earlier draft.");
  if (arrived && !arrived.trim()) say(ONLY_SPACES);
}

start();
