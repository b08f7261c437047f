// Shows the values nearest to the pointer. Everything else on the page works without a script.
"use strict";
const parts = Number(document.querySelector("main").dataset.parts);
const tip = document.getElementById("tip");
const dots = document.getElementById("dots");

function add(parent, tag, text, style) {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  Object.assign(child.style, style);
  return child;
}

function hide() {
  tip.hidden = true;
  tip.replaceChildren();
  dots.replaceChildren();
}

function show(traces, frame, pointer) {
  const box = frame.getBoundingClientRect();
  const across = ([x]) => scrollX + box.left + (box.width * x) / parts;
  const down = ([, y]) => scrollY + box.bottom - (box.height * y) / parts;
  // Along a curve the pointer picks by x above all; among bars, which have one spot each, by y.
  const weight = traces.every(([, , spots]) => spots.length === 1) ? 1000 : 0.1;
  const distance = (spot) => Math.hypot(across(spot) - pointer.pageX, weight * (down(spot) - pointer.pageY));
  const spots = traces.flatMap(([, , spots]) => spots);
  hide();
  if (spots.length === 0) return;
  const [x, , place] = spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  add(tip, "b", place);
  for (const [label, background, own] of traces) {
    const spot = own.find((other) => other[0] === x && other[2] === place);
    if (!spot) continue;
    const row = add(tip, "div", "");
    add(row, "i", "", { background });
    add(row, "span", label);
    add(row, "span", spot[3]);
    add(dots, "div", "", { background, left: across(spot) + "px", top: down(spot) + "px" });
  }
  tip.hidden = false;
  const furthest = scrollX + document.documentElement.clientWidth - tip.offsetWidth - 8;
  const beside = pointer.pageX + 14;
  const above = pointer.clientY > tip.offsetHeight + 32;
  tip.style.left = Math.max(scrollX + 8, beside < furthest ? beside : pointer.pageX - 14 - tip.offsetWidth) + "px";
  tip.style.top = pointer.pageY + (above ? -tip.offsetHeight - 24 : 24) + "px";
}

for (const figure of document.querySelectorAll("figure")) {
  const panels = JSON.parse(figure.querySelector("script").textContent);
  for (const svg of figure.querySelectorAll("svg")) {
    svg.querySelectorAll(".frame").forEach((frame, panel) => {
      for (const type of ["pointermove", "pointerdown"]) {
        frame.addEventListener(type, (pointer) => show(panels[panel], frame, pointer));
      }
      // A finger leaves when it lifts, and the values should stay to be read.
      frame.addEventListener("pointerleave", (pointer) => pointer.pointerType === "touch" || hide());
    });
  }
}
document.addEventListener("pointerdown", hide, true);
