// The page's two lists and its filter. What the reader chose is kept in the address, so Back and links restore it.

const readData = id => JSON.parse(document.getElementById(id).textContent);
const data = readData("data"), deviceTimes = new Map(data.deviceTimes), filter = document.getElementById("filter");
const hasOneDevice = deviceTimes.size < 2;
let heatMaps;

function unpackLaunch(values, index) {
  const launch = { index };
  data.fields.forEach((field, position) => (launch[field] = values[position]));
  const { before, after, calls, time } = launch, total = deviceTimes.get(launch.device);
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
  return { name: "size", heading, value: workItems, text, draw: (cell, item) => addBreakable(cell, text(item), "x") };
}

const KERNEL = { name: "kernel", heading: "kernel", text: item => item.kernel };
const DEVICE = { name: "device", heading: "device", text: item => item.device };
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
    text: launch => `${launch.status} ${launch.row} ${launch.reason}`,
    draw(cell, launch) {
      add(cell, "span", launch.status, "status");
      cell.append(` ${launch.row}`);
      if (launch.reason) add(cell, launch.row ? "div" : "span", launch.reason, "quiet");
    },
  },
  numbers("speedup", "speed-up", factor),
  ...SPARE_COLUMNS,
];
const RULE_COLUMNS = [
  { ...KERNEL, draw: (cell, rule) => addBreakable(cell, rule.kernel, "_") },
  sizes("learnt at"),
  ...(new Set(data.rules.map(rule => rule.device)).size < 2 && hasOneDevice ? [] : [{ ...DEVICE }]),
  {
    name: "clauses",
    heading: "local size, and when it is used",
    text: rule => rule.clauses.join(" else "),
    draw: (cell, rule) => rule.clauses.forEach((clause, index) => add(cell, "div", (index ? "else " : "") + clause)),
  },
];

function describeTime(launches) {
  const time = launches.reduce((sum, launch) => sum + (launch.time ?? 0), 0);
  if (!time || !hasOneDevice) return "";
  const mark = launches.some(launch => launch.is_estimate) ? "~" : "";
  return `: ${mark}${duration(time)}, ${percent(time / deviceTimes.get(launches[0].device))} of the kernel time`;
}

function drawLaunch(place, launch) {
  const figures = add(place, "p", "", "repeated");
  for (const column of SPARE_COLUMNS.filter(each => each.text(launch))) {
    add(add(figures, "span", `${column.heading} `), "b", column.text(launch));
  }
  add(place, "p", `Id ${launch.id}${launch.tuning ? `. Tuning took ${duration(launch.tuning)}.` : ""}`, "quiet");
  heatMaps ??= readData("maps");
  if (heatMaps[launch.index]) return drawHeatMaps(place, launch, heatMaps[launch.index]);
  const isLeftOut = launch.index >= data.firstWithoutMaps && launch.after !== null;
  const leftOut = `Only the ${grouped(Object.keys(heatMaps).length)} costliest launches have their sizes here. The evidence file has them all.`;
  add(place, "p", isLeftOut ? leftOut : "There are no trials to show.", "quiet");
}

function makeListing(id, noun, items, columns, more = {}) {
  const filled = columns.filter(column => items.some(column.text));
  return items.length ? new Listing(document.getElementById(id), noun, items, filled, more) : null;
}

const launches = makeListing("launches", "launch", data.launches.map(unpackLaunch), LAUNCH_COLUMNS, {
  describe: describeTime,
  drawDetail: drawLaunch,
  onChange: remember,
});
const listings = [launches, makeListing("rules", "rule", data.rules, RULE_COLUMNS)].filter(Boolean);

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const listing of listings) Object.assign(listing, { words }).show();
  const counts = listings.map(each => each.count + (words.length ? each.describe?.(each.found) ?? "" : ""));
  document.getElementById("count").textContent = counts.join("; ");
}

function remember() {
  const state = new URLSearchParams({ filter: filter.value });
  if (launches?.sortedBy) state.set("sort", (launches.isDescending ? "-" : "") + launches.sortedBy.name);
  for (const launch of launches?.opened ?? []) state.append("open", launch.index + 1);
  history.replaceState(null, "", `${location.href.split("#")[0]}#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1)), order = state.get("sort") ?? "-time";
  filter.value = state.get("filter") ?? "";
  for (const listing of listings) listing.sort(order.replace(/^-/, ""), order.startsWith("-"));
  if (launches) launches.opened = new Set(state.getAll("open").map(place => launches.items[place - 1]).filter(Boolean));
  applyFilter();
}

if (filter) {
  restore();
  filter.addEventListener("input", () => (applyFilter(), remember()));
  addEventListener("hashchange", () => location.hash.includes("=") && restore());
}
