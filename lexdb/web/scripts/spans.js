// Offsets and marks. The server counts code points, while JavaScript counts UTF-16 units.
// A span is {start, end} in units. An edit adds `replacement`, and a mark adds what `was` there.

export const toPoints = (text, units) => [...text.slice(0, units)].length;

/** The edit that the server wrote as [start, end, replacement]. */
export function parseEdit(text, value) {
  const [start, end, replacement] = JSON.parse(value);
  const points = [...text];
  const toUnits = (offset) => points.slice(0, offset).join("").length;
  return { start: toUnits(start), end: toUnits(end), replacement };
}

export const overlap = (a, b) => a.start < b.end && b.start < a.end;

export const growth = (edit) => edit.replacement.length - (edit.end - edit.start);

export const shifted = (span, by) => ({ ...span, start: span.start + by, end: span.end + by });

export const applied = (text, edit) =>
  text.slice(0, edit.start) + edit.replacement + text.slice(edit.end);

/** The edit that turned one text into another. Typing ends at the caret, which settles ties. */
export function difference(before, after, caret) {
  let tail = 0;
  const most = Math.min(before.length, after.length - caret);
  while (tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  let start = 0;
  const shorter = Math.min(before.length, after.length) - tail;
  while (start < shorter && before[start] === after[start]) start++;
  return { start, end: before.length - tail, replacement: after.slice(start, after.length - tail) };
}

/** The marks that an edit leaves whole, at their new offsets. */
export const surviving = (marks, edit) =>
  marks
    .filter((mark) => !overlap(mark, edit))
    .map((mark) => (mark.start >= edit.end ? shifted(mark, growth(edit)) : mark));

/** The marks after a substitution. Its own mark takes in those that it overlaps. */
export function marked(text, marks, edit) {
  const covered = marks.filter((mark) => overlap(mark, edit));
  const start = Math.min(edit.start, ...covered.map((mark) => mark.start));
  const end = Math.max(edit.end, ...covered.map((mark) => mark.end));
  const was = covered.reduceRight(
    (piece, mark) => applied(piece, { ...shifted(mark, -start), replacement: mark.was }),
    text.slice(start, end),
  );
  const own = { start, end: end + growth(edit), was };
  const isRestored = applied(text, edit).slice(own.start, own.end) === was;
  return [...surviving(marks, edit), ...(isRestored ? [] : [own])].sort(
    (a, b) => a.start - b.start,
  );
}
