// Heat maps are drawn only when opened, so that a page of thousands of launches stays quick.
"use strict";
let maps;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function axis(cells, index) {
  return [...new Set(cells.map(cell => cell[index]))].sort((a, b) => a - b);
}

function paint(box, cell, map, best) {
  const [x, y, z, time, isSplit] = cell;
  const size = (x ? `${x}x${y}x${z}` : "the driver's choice") + (isSplit ? " split" : "");
  if (typeof time === "number") {
    const ratio = time / best, heat = Math.min(1, Math.log2(ratio) / 2);
    box.textContent = ratio.toFixed(ratio < 10 ? 2 : 0);
    box.style.background = `hsl(${52 - 46 * heat} 95% ${90 - 28 * Math.sqrt(heat)}%)`;
    box.title = `${size}: ${(time / 1000).toPrecision(4)} us`;
  } else {
    box.textContent = "\u00D7";
    box.title = `${size}: ${time}`;
  }
  for (const mark of ["own", "winner"]) box.classList.toggle(mark, String(map[mark]) === String([x, y, z]));
}

function draw(place, map, id) {
  const best = map.cells.reduce((least, cell) => (typeof cell[3] === "number" ? Math.min(least, cell[3]) : least), Infinity);
  add(place, "p", id, "quiet");
  const key = add(place, "p", "", "quiet");
  add(key, "span", "winner", "key winner");
  add(key, "span", "program's choice", "key own");
  key.append("Time as a multiple of the fastest size. Blank: not tried. \u00D7: failed (point at it for why).");
  const shelf = add(place, "div", "", "maps");
  for (const z of axis(map.cells, 2)) {
    const cells = map.cells.filter(cell => cell[2] === z), table = add(shelf, "table", "", "heat");
    add(table, "caption", z ? `z = ${z}` : "driver");
    const xs = axis(cells, 0), head = add(table, "tr");
    for (const label of z ? ["y \\ x", ...xs] : []) add(head, "th", label);
    for (const y of axis(cells, 1)) {
      const line = add(table, "tr");
      if (z) add(line, "th", y);
      for (const x of xs) {
        const box = add(line, "td"), cell = cells.find(cell => cell[0] === x && cell[1] === y);
        if (cell) paint(box, cell, map, best);
      }
    }
  }
}

function toggle(row) {
  const button = row.querySelector("button"), wasOpen = button.getAttribute("aria-expanded") === "true";
  button.setAttribute("aria-expanded", !wasOpen);
  if (wasOpen) return row.nextElementSibling.remove();
  maps ??= JSON.parse(document.getElementById("maps").textContent);
  const detail = Object.assign(document.createElement("tr"), { className: "detail" });
  draw(Object.assign(add(detail, "td"), { colSpan: row.cells.length }), maps[row.dataset.map], row.dataset.id);
  row.after(detail);
}

document.addEventListener("click", event => {
  const row = event.target.closest("tr[data-map]");
  if (row) toggle(row);
});

document.getElementById("filter").addEventListener("input", event => {
  const wanted = event.target.value.toLowerCase();
  for (const row of document.querySelectorAll(".listing > tbody > tr")) {
    const text = `${row.dataset.id ?? ""} ${row.textContent}`.toLowerCase();
    row.hidden = row.className === "detail" ? row.previousElementSibling.hidden : !text.includes(wanted);
  }
});

const first = document.querySelector("tr[data-map]");
if (first) toggle(first);
