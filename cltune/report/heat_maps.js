// The sizes that were tried for one launch, with x across, y down, and one grid for each z.

// By choice: a winner that looks this much slower than another cell needs explaining.
const WORTH_A_NOTE = 1.05;
// By choice: the colour is at its strongest for a size that takes this many times as long as the row.
const HOTTEST = 4;
const PHONE = matchMedia("screen and (max-width: 54rem)");

function drawHeatMaps(place, launch, packed) {
  if (!packed.length) return;
  const maps = packed.map(([title, cells]) => ({ title, cells: cells.map(cell => unpackCell(cell, launch.size.length)) }));
  const cells = maps.flatMap(map => map.cells), timed = cells.filter(cell => cell.ns);
  const fastest = timed.reduce((best, cell) => (cell.ns < best.ns ? cell : best), timed[0]);
  const winner = timed.find(cell => cell.marks.includes("winner"));
  // Against the fastest cell, one lucky sample would make every other size look slow.
  const reference = winner ?? fastest;

  if (reference) drawKey(place, meaningOfSizes(reference));
  if (winner && winner.ns >= WORTH_A_NOTE * fastest.ns) add(place, "p", whyNotFastest(launch, winner, fastest), "note");
  for (const map of maps) {
    if (maps.length > 1) add(place, "h3", map.title);
    const shelf = add(place, "div", "", "maps");
    for (const z of axis(map.cells, "z")) drawGrids(shelf, map.cells.filter(cell => cell.z === z), launch, reference);
    drawFailures(place, map.cells.filter(cell => cell.failure));
  }
}

// One line for each parameter, with the best time that each of its values reached.
function drawParameters(place, { summary, rowTime, lines, failures }) {
  const fastest = Math.min(...lines.flatMap(([, values]) => values.map(([, ns]) => ns ?? Infinity)));
  const reference = { ns: rowTime ?? fastest }, most = PHONE.matches ? 4 : 10;
  add(place, "p", summary, "quiet");
  drawKey(place, "A cell has the time of the fastest point with that value, or the row's own time if the row has it. " +
    `Then come its ratio to ${rowTime ? "the row's" : "the fastest"}, and in brackets how many points had the value.`);
  const shelf = add(place, "div", "", "maps");
  for (const [name, values] of lines) {
    for (let start = 0; start < values.length; start += most) {
      const table = add(shelf, "table", "", "heat parameter"), head = add(table, "tr"), line = add(table, "tr");
      for (const [value, ns, samples, marks] of values.slice(start, start + most)) {
        add(head, "th", `${name}=${value}`);
        if (samples) drawCell(add(line, "td"), { ns, samples, marks }, reference);
        else add(line, "td", "not tried", marks);
      }
    }
  }
  for (const failure of failures) add(place, "p", failure, "failure");
}

function unpackCell([x, y, z, median, least, samples, marks, failure], dimensions) {
  const size = x ? [x, y, z].slice(0, dimensions).join("x") : "driver";
  const label = [size, ...(marks.match(/split|wrapped/g) ?? [])].join(" ");
  return { x, y, z, ns: least ?? median, median, samples, marks, failure, label };
}

function axis(cells, name) {
  return [...new Set(cells.map(cell => cell[name]))].sort((a, b) => a - b);
}

function drawKey(place, meaning) {
  const key = add(place, "p", "", "legend");
  add(key, "span", "the row", "key winner");
  add(key, "span", "program's own", "key own");
  add(key, "span", meaning, "quiet");
}

function meaningOfSizes(reference) {
  const base = reference.marks.includes("winner") ? "the row's" : "the fastest cell's";
  const meaning = reference.samples
    ? `fastest sample, its ratio to ${base}, and in brackets its number of samples`
    : `median time, and its ratio to ${base}`;
  return `A cell has one local size's ${meaning}. Blank ones were not tried.`;
}

function whyNotFastest(launch, winner, fastest) {
  const samples = cell => `${counted(cell.samples, "sample")} with a median of ${duration(cell.median)}`;
  const sentences = [`The row's cell takes ${factor(winner.ns / fastest.ns)} the time of the fastest cell (${fastest.label}).`];
  if (fastest.samples) sentences.push(`That one had ${samples(fastest)}, and the row ${samples(winner)}.`);
  if (/split|wrapped/.test(fastest.marks)) sentences.push("The fastest cell also costs the host some time, which no cell shows.");
  if (launch.reason) sentences.push(`The search noted: ${launch.reason}.`);
  sentences.push(
    "Cells were timed at different moments, and a device's speed can change between them, so they are only a guide.",
    launch.status === "kept"
      ? "In trials that alternated them, no size that could be stored was confirmed faster than the program's own."
      : "The row was confirmed in trials that alternated it with the program's own size: " +
        `${duration(launch.after)} to its ${duration(launch.before)}.`,
  );
  return sentences.join(" ");
}

// A grid that is too wide for a phone or a sheet of paper goes on in another.
function drawGrids(shelf, cells, launch, reference) {
  const columns = axis(cells, "x"), most = PHONE.matches ? 4 : 10, z = cells[0].z, dimensions = launch.size.length;
  for (let start = 0; start < columns.length; start += most) {
    const xs = columns.slice(start, start + most), inGrid = cells.filter(cell => xs.includes(cell.x));
    const table = add(shelf, "table", "", "heat"), head = add(table, "tr"), hasY = z > 0 && dimensions > 1;
    if (hasY) add(head, "th", dimensions > 2 ? `z=${z}` : "", "corner");
    for (const x of xs) add(head, "th", z ? `x=${x}` : "driver");
    for (const y of axis(inGrid, "y")) {
      const line = add(table, "tr");
      if (hasY) add(line, "th", `y=${y}`, "side");
      for (const x of xs) drawCell(add(line, "td"), inGrid.find(cell => cell.x === x && cell.y === y), reference);
    }
  }
}

function drawCell(box, cell, reference) {
  if (!cell) return;
  box.className = `${cell.ns ? "timed" : "failed"} ${cell.marks}`;
  if (!cell.ns) return box.append("failed");
  const ratio = cell.ns / reference.ns;
  box.style.setProperty("--heat", Math.sqrt(Math.min(1, Math.log(Math.max(1, ratio)) / Math.log(HOTTEST))));
  add(box, "b", duration(cell.ns));
  box.append(factor(ratio) + (cell.samples ? ` (${cell.samples})` : ""));
  if (cell.marks.includes("split")) add(box, "div", "split");
}

function drawFailures(place, cells) {
  for (const failure of new Set(cells.map(cell => cell.failure))) {
    const sizes = cells.filter(cell => cell.failure === failure).map(cell => cell.label);
    add(place, "p", `Failed at ${sizes.join(", ")}: ${failure}`, "failure");
  }
}
