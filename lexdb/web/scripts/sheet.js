// Draw the marks behind the text box, and tell the stylesheet where the chosen word is.

const marksLayer = document.getElementById("marks");
const desk = document.getElementById("desk");

export function paint({ text, marks }, chosen) {
  const spans = chosen ? [...marks, chosen] : marks;
  const cuts = [...new Set([0, text.length, ...spans.flatMap((span) => [span.start, span.end])])];
  cuts.sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, i) => {
    const covers = (span) => span.start <= cuts[i] && end <= span.end;
    const piece = text.slice(cuts[i], end);
    if (!spans.some(covers)) return piece;
    const mark = document.createElement("mark");
    mark.textContent = piece;
    mark.classList.toggle("changed", marks.some(covers));
    mark.classList.toggle("target", Boolean(chosen && covers(chosen)));
    return mark;
  });
  marksLayer.replaceChildren(...pieces, "\n"); // A text box shows an empty last line.
  locate();
}

/** With no chosen word, the panel goes to the top of what is on the screen. */
function locate() {
  const origin = desk.getBoundingClientRect().top;
  const boxes = [...marksLayer.querySelectorAll(".target")].map((m) => m.getBoundingClientRect());
  const inView = Math.max(origin, document.getElementById("tools").getBoundingClientRect().bottom);
  desk.style.setProperty("--word-top", `${(boxes[0]?.top ?? inView) - origin}px`);
  desk.style.setProperty("--word-bottom", `${(boxes.at(-1)?.bottom ?? inView) - origin}px`);
}

export function revealChosen() {
  marksLayer.querySelector(".target")?.scrollIntoView({ block: "nearest" });
}

new ResizeObserver(locate).observe(marksLayer);
