// The keyboard. Every key does what some button on the page does.

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function moveFocus(panel, by) {
  const all = panel.querySelectorAll(".choice .pill, .offer .pill, summary, .pills > [data-does]");
  const stops = [...all].filter(
    (stop) => stop.matches("summary") || !stop.closest("details:not([open])"),
  );
  stops.at((stops.indexOf(document.activeElement) + by) % stops.length)?.focus();
}

function actionOf(event, box, panel, does) {
  const key = event.key.toLowerCase();
  const inPanel = panel.contains(event.target);
  if (event.isComposing || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "enter" && event.target === box) return does.lookUp;
    if (event.target.matches("input")) return null;
    return { z: event.shiftKey ? does.redo : does.undo, y: event.ctrlKey && does.redo }[key];
  }
  if (key === "escape" && !panel.hidden) return does.close;
  if (inPanel && event.key in ARROWS) return () => moveFocus(panel, ARROWS[event.key]);
  return inPanel && { a: does.accept, r: does.refuse }[key];
}

export function listenToKeys(box, panel, does) {
  document.addEventListener("keydown", (event) => {
    const action = event.key && actionOf(event, box, panel, does);
    if (!action) return;
    event.preventDefault();
    action();
  });
  box.addEventListener("beforeinput", (event) => {
    const action = { historyUndo: does.undo, historyRedo: does.redo }[event.inputType];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
