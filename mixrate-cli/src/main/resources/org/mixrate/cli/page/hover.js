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

// Half the width of an edge's line, in pixels.
const ON_EDGE = 1.6;

// The point of a spot that is nearest to the pointer, on the page.
function nearest([x, y, , , toX = x, toY = y], box, pointer) {
  const left = scrollX + box.left + (box.width * x) / parts;
  const top = scrollY + box.bottom - (box.height * y) / parts;
  const wide = (box.width * (toX - x)) / parts;
  const high = (box.height * (y - toY)) / parts;
  const along = ((pointer.pageX - left) * wide + (pointer.pageY - top) * high) / (wide * wide + high * high || 1);
  const share = Math.max(0, Math.min(1, along));
  return { left: left + share * wide, top: top + share * high };
}

function choose(traces, box, pointer) {
  const picks = traces.map(([, , pick]) => pick);
  const weight = picks.includes("DOWN") ? 1000 : picks.includes("ACROSS") ? 0.1 : 1;
  let chosen;
  let least = Infinity;
  for (const spot of traces.flatMap(([, , , spots]) => spots)) {
    const { left, top } = nearest(spot, box, pointer);
    const distance = Math.hypot(left - pointer.pageX, weight * (top - pointer.pageY));
    // Edges are listed from the top down, so the first one under the pointer is the one that is seen there.
    if (spot.length > 4 && distance <= ON_EDGE) return spot;
    if (distance < least) [chosen, least] = [spot, distance];
  }
  return chosen;
}

function show(traces, frame, pointer) {
  const box = frame.getBoundingClientRect();
  const chosen = choose(traces, box, pointer);
  hide();
  if (!chosen) return;

  const [x, , place] = chosen;
  add(tip, "b", place);
  for (const [label, background, , own] of traces) {
    // One series can have many dots at one place.
    const spot = own.includes(chosen) ? chosen : own.find((other) => other[0] === x && other[2] === place);
    if (!spot) continue;
    const row = add(tip, "div", "");
    add(row, "i", "", { background });
    add(row, "span", label);
    add(row, "span", spot[3]);
    const { left, top } = nearest(spot, box, pointer);
    add(dots, "div", "", { background, left: left + "px", top: top + "px" });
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
