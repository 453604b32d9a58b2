"use strict";
// The page is complete without this script, which adds what depends on the pointer or the wrapping.
const tip = document.getElementById("tip");
let lit = [];

function piecesOf(bar) {
  return [...bar.closest("p").querySelectorAll(`i[data-mention="${bar.dataset.mention}"]`)];
}

function wordsOver(piece) {
  const { gridColumnStart, gridColumnEnd } = piece.style;
  return [...piece.parentNode.children].slice(gridColumnStart - 1, gridColumnEnd - 1);
}

function show(bar, x) {
  lit.forEach((element) => element.classList.remove("lit"));
  lit = [];
  tip.hidden = !bar;
  if (!bar) return;
  const pieces = piecesOf(bar);
  lit = pieces.flatMap((piece) => [piece, ...wordsOver(piece)]);
  lit.forEach((element) => element.classList.add("lit"));
  bar.closest("p").style.setProperty("--lit-hue", getComputedStyle(bar).getPropertyValue("--hue"));
  // Left in place, the title would show a second, slower tip.
  const first = pieces[0];
  if (first.title) {
    first.ariaLabel = first.title;
    first.removeAttribute("title");
  }
  tip.textContent = first.ariaLabel;
  const box = bar.getBoundingClientRect();
  const words = bar.parentNode.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  tip.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const fitsBelow = box.bottom + 8 + height < clientHeight;
  tip.style.left = `${Math.max(4, Math.min((x ?? box.left) - 12, clientWidth - width - 4))}px`;
  tip.style.top = `${fitsBelow ? box.bottom + 8 : words.top - height - 4}px`;
}

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, (event) => show(event.target.closest?.("i"), event.clientX));
}
addEventListener("keydown", (event) => event.key === "Escape" && show(null));
addEventListener("wheel", () => show(null), { passive: true });

// Names a bar again on each further line. Everything is measured before anything is changed.
function labelWraps(paragraph) {
  const lines = new Map();
  const wraps = [];
  for (const piece of paragraph.querySelectorAll("i")) {
    const { top, width } = piece.getBoundingClientRect();
    let line = lines.get(piece.dataset.mention);
    if (!line || Math.abs(line.top - top) > 10) {
      const label = line?.label ?? piece.dataset.label;
      const next = { piece, label, top, width: 0 };
      if (line) wraps.push(next);
      lines.set(piece.dataset.mention, (line = next));
    }
    line.width += width;
  }
  return () => {
    paragraph.querySelectorAll("[data-again]").forEach((piece) => delete piece.dataset.again);
    for (const { piece, label, width } of wraps) {
      piece.dataset.again = label;
      piece.style.setProperty("--room", `${Math.max(0, width - 6)}px`);
    }
  };
}

const resizes = new ResizeObserver((entries) => {
  entries.map((entry) => labelWraps(entry.target)).forEach((apply) => apply());
});
const continued = [...document.querySelectorAll("i:not(.first)")];
new Set(continued.map((piece) => piece.closest("p"))).forEach((paragraph) => resizes.observe(paragraph));

// A press on the legend fades every label that is not pressed.
const filter = document.head.appendChild(document.createElement("style"));
document.querySelector("nav").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  button.ariaPressed = button.ariaPressed !== "true";
  const chosen = [...document.querySelectorAll("[aria-pressed=true]")].map((each) => `.${each.className}`);
  filter.textContent = chosen.length ? `:is(i, u, nav button):not(${chosen}) { opacity: 0.22 }` : "";
});

// A browser would copy each cell of a grid as a line of its own.
addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const copied = selection.getRangeAt(0).cloneContents();
  copied.querySelectorAll("h2").forEach((heading) => heading.remove());
  event.clipboardData.setData("text/plain", copied.textContent);
  event.preventDefault();
});
