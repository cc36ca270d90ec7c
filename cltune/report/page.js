// The page's two lists and its filter. What the reader chose is kept in the address, so Back and links restore it.

const readData = id => JSON.parse(document.getElementById(id).textContent);
const data = readData("data"), deviceTimes = new Map(data.deviceTimes), filter = document.getElementById("filter");
const hasOneDevice = deviceTimes.size < 2, kinds = new Map(data.kinds);
const withRule = new Set(data.withRule), device = document.getElementById("device"), order = document.getElementById("order");
let heatMaps, edits;

function unpackLaunch(values, index) {
  const launch = { index };
  data.fields.forEach((field, position) => (launch[field] = values[position]));
  const { before, after, calls, time } = launch, total = deviceTimes.get(launch.device);
  launch.devices = [launch.device];
  launch.kind = kinds.get(launch.device);
  launch.share = time !== null && total ? time / total : null;
  launch.speedup = before && after ? before / after : null;
  launch.saved = launch.speedup > 1 ? (before - after) * calls : null;
  return launch;
}

function numbers(name, heading, spell) {
  return { name, heading, isNumber: true, value: item => item[name], text: item => spell(item[name], item) };
}

function sizes(heading) {
  const workItems = item => (item.size.length ? item.size.reduce((a, b) => a * b) : null);
  const text = item => item.size.join("x");
  return { name: "size", heading, isSearched: true, value: workItems, text, draw: (cell, item) => addBreakable(cell, text(item), "x") };
}

const KERNEL = { name: "kernel", heading: "kernel", isSearched: true, text: item => item.kernel };
const DEVICE = { name: "device", heading: "device", isSearched: true, text: item => item.devices.join(", ") };
// A narrow screen has no room for these, so an opened launch repeats them.
const SPARE_COLUMNS = [
  numbers("calls", "calls", grouped),
  numbers("before", "before", duration),
  numbers("after", "after", duration),
  numbers("saved", "saved", duration),
  numbers("payback", "calls to repay", grouped),
];
const LAUNCH_COLUMNS = [
  { ...KERNEL, draw: (cell, launch) => addBreakable(add(add(cell, "button"), "span"), launch.kernel, "_") },
  sizes("global size"),
  ...(hasOneDevice ? [] : [{ ...DEVICE }]),
  numbers("time", "time", (ns, launch) => (launch.is_estimate ? "~" : "") + duration(ns)),
  {
    ...numbers("share", "share", percent),
    draw(cell, launch) {
      cell.append(percent(launch.share));
      if (launch.share !== null) add(cell, "i", "", "bar").style.setProperty("--share", launch.share);
    },
  },
  {
    name: "outcome",
    heading: "outcome",
    isSearched: true,
    text: launch => `${launch.status} ${launch.row} ${launch.reason}`,
    draw(cell, launch) {
      add(cell, "span", launch.status, "status");
      cell.append(` ${launch.row}`);
      if (launch.reason) addWithCode(add(cell, launch.row ? "div" : "span", "", "quiet"), launch.reason);
    },
  },
  { ...numbers("speedup", "speed-up", factor), isSearched: true },
  ...SPARE_COLUMNS,
];
const RULE_COLUMNS = [
  { ...KERNEL, draw: (cell, rule) => addBreakable(cell, rule.kernel, "_") },
  sizes("learnt at"),
  ...(new Set(data.rules.map(rule => String(rule.devices))).size < 2 && hasOneDevice ? [] : [{ ...DEVICE }]),
  {
    name: "clauses",
    heading: "local size, and when it is used",
    text: rule => rule.clauses.join(" "),
    draw: (cell, rule) => rule.clauses.forEach(clause => add(cell, "div", clause)),
  },
];

function describeTime(launches) {
  const time = launches.reduce((sum, launch) => sum + (launch.time ?? 0), 0);
  if (!time || !hasOneDevice) return "";
  const mark = launches.some(launch => launch.is_estimate) ? "~" : "";
  return `: ${mark}${duration(time)}, ${percent(time / deviceTimes.get(launches[0].device))} of the kernel time`;
}

function drawParamsToTry(place, lines) {
  const note = add(place, "div", "", "edit");
  add(note, "p", "It seems to tie a size to its group. If so, save these lines as params.toml, and run again with ")
    .append(code("cltune run --params params.toml"), ".");
  add(note, "pre", lines);
}

function drawLaunch(place, launch) {
  const figures = add(place, "p", "", "repeated");
  for (const column of SPARE_COLUMNS.filter(each => each.text(launch))) {
    add(add(figures, "span", `${column.heading} `), "b", column.text(launch));
  }
  add(place, "p", `Id ${launch.id}${launch.tuning ? `. Tuning took ${duration(launch.tuning)}.` : ""}`, "quiet");
  if (launch.row && !withRule.has(launch.index)) add(place, "p", data.noRule, "quiet");
  edits ??= readData("edits");
  (edits[launch.index] ?? []).forEach(([gain, steps, hasKernel], index) => {
    const edit = add(place, "div", "", "edit");
    add(edit, "b", `${index ? "Or for" : "Without cltune, for"} ${gain}:`);
    const list = add(edit, "ul");
    if (hasKernel) add(list, "li").append("Write the new kernel's source with ", code("cltune advise -o DIR"), ".");
    for (const step of steps) add(list, "li", step);
  });
  if (launch.index in data.paramsToTry) drawParamsToTry(place, data.paramsToTry[launch.index]);
  const tried = (heatMaps ??= readData("maps"))[launch.index];
  if (tried?.params) drawParameters(place, tried.params);
  if (tried) return drawHeatMaps(place, launch, tried.maps);
  const isLeftOut = launch.index >= data.firstWithoutMaps && launch.after !== null;
  const leftOut = `Only the ${grouped(Object.keys(heatMaps).length)} costliest launches have their sizes here. The evidence file has them all.`;
  add(place, "p", isLeftOut ? leftOut : "There are no trials to show.", "quiet");
}

function makeListing(id, noun, items, columns, more = {}) {
  const filled = columns.filter(column => items.some(column.text));
  return items.length ? new Listing(document.getElementById(id), noun, items, filled, { ...more, onChange: remember }) : null;
}

const launches = makeListing("launches", "launch", data.launches.map(unpackLaunch), LAUNCH_COLUMNS, {
  describe: describeTime,
  drawDetail: drawLaunch,
});
const listings = [launches, makeListing("rules", "rule", data.rules, RULE_COLUMNS)].filter(Boolean);

// A device's whole name selects just that device, though another's name may contain it.
function applyFilter() {
  const typed = filter.value.trim().toLowerCase(), named = [...deviceTimes.keys()].find(name => name.toLowerCase() === typed);
  const words = named ? [] : typed.split(/\s+/).filter(Boolean);
  for (const listing of listings) Object.assign(listing, { words, device: named ?? device?.value ?? "" }).show();
  const counts = listings.map(each => each.count + (each.isFiltered ? each.describe?.(each.found) ?? "" : ""));
  document.getElementById("count").textContent = counts.join("; ");
}

// The launches have the plain keys, and the rules have them with a prefix.
const keyOf = (listing, name) => (listing === launches ? name : `rules-${name}`);

function remember() {
  const state = new URLSearchParams({ filter: filter.value });
  if (device?.value) state.set("device", device.value);
  for (const listing of listings) {
    if (listing.sortedBy) state.set(keyOf(listing, "sort"), (listing.isDescending ? "-" : "") + listing.sortedBy.name);
    state.set(keyOf(listing, "lines"), listing.lines);
  }
  for (const launch of launches?.opened ?? []) state.append("open", launch.index + 1);
  if (order) order.value = launches.sortedBy?.name;
  history.replaceState(null, "", `${location.href.split("#")[0]}#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  filter.value = state.get("filter") ?? "";
  if (device) device.value = state.get("device") ?? "";
  for (const listing of listings) {
    const sort = state.get(keyOf(listing, "sort")) ?? "-time";
    listing.sort(sort.replace(/^-/, ""), sort.startsWith("-"));
    listing.lines = Math.max(FIRST_LINES, Number(state.get(keyOf(listing, "lines"))) || 0);
  }
  if (launches) launches.opened = new Set(state.getAll("open").map(place => launches.items[place - 1]).filter(Boolean));
  if (order) order.value = launches.sortedBy?.name;
  applyFilter();
}

function onFilter() {
  for (const listing of listings) listing.lines = FIRST_LINES;
  applyFilter();
  remember();
}

function setPrinting(isPrinting) {
  for (const listing of listings) Object.assign(listing, { isPrinting }).show();
}

// The address holds the reader's choices, so following this link must not replace it.
document.querySelector("header a").onclick = event => {
  event.preventDefault();
  history.pushState(null, "", location.href);
  const terms = document.getElementById("terms");
  terms.scrollIntoView();
  terms.focus({ preventScroll: true });
};

if (filter) {
  for (const column of launches?.columns ?? []) add(order, "option", column.heading).value = column.name;
  restore();
  filter.addEventListener("input", onFilter);
  device?.addEventListener("change", onFilter);
  order?.addEventListener("change", () => launches.onSort(launches.columns[order.selectedIndex]));
  addEventListener("hashchange", () => location.hash.includes("=") && restore());
  // A grid has as many columns as the screen had room for when it was drawn.
  PHONE.addEventListener("change", () => launches?.redrawDetails());
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
}
