// A table that sorts and filters all its items, but draws only the first of them, so that its length costs little.

// By choice: about a screenful at first, and then as many as a browser lays out with no noticeable wait.
const FIRST_LINES = 20, MORE_LINES = 200;
// By choice: a tail that is shorter than this is not worth folding.
const SHORTEST_TAIL = 5;
const BY_NAME = new Intl.Collator("en", { numeric: true });

// A column has a `name`, a `heading` and `text(item)`. It may have `value(item)` to sort by, in place of its text,
// `draw(cell, item)` and `isSearched`. `more` may have `describe(items)` for the folded line, and `drawDetail(place, item)`.
class Listing {
  constructor(table, noun, items, columns, more) {
    Object.assign(this, { table, noun, items, columns, ...more, words: [], device: "", lines: FIRST_LINES, opened: new Set() });
    const head = add(add(table, "thead"), "tr");
    for (const column of columns) {
      column.header = add(head, "th", "", classOf(column));
      add(column.header, "button", column.heading).onclick = () => this.onSort(column);
    }
    this.body = add(table, "tbody");
  }

  onSort(column) {
    this.sort(column.name, column === this.sortedBy ? !this.isDescending : Boolean(column.value));
    this.show();
    this.onChange?.();
  }

  // Items with nothing in the column go last, in either direction.
  sort(name, isDescending) {
    const column = this.columns.find(each => each.name === name), sign = isDescending ? -1 : 1;
    Object.assign(this, { sortedBy: column, isDescending, sorted: this.items });
    for (const each of this.columns) each.header.ariaSort = each !== column ? null : isDescending ? "descending" : "ascending";
    if (!column) return;
    const keys = this.items.map(column.value ?? column.text), compare = column.value ? (a, b) => a - b : BY_NAME.compare;
    const order = (a, b) => (a === b ? 0 : a === null ? 1 : b === null ? -1 : sign * compare(a, b));
    this.sorted = [...keys.keys()].sort((a, b) => order(keys[a], keys[b])).map(index => this.items[index]);
  }

  // What every screen shows is searched, and a whole id, and the whole words of a device's name and kind.
  // A number does not match a part of another, or of a word.
  matches(item) {
    item.searched ??= this.columns.filter(column => column.isSearched).map(column => column.text(item)).join(" ").toLowerCase();
    const has = word => (/^\d+$/.test(word) ? RegExp(`(^|[^a-z\\d.]|\\dx)${word}(?![\\d.])`).test(item.searched) : item.searched.includes(word));
    const isFound = word => has(word) || word === item.id.toLowerCase() || namesDevice(word, item);
    return (!this.device || item.devices.includes(this.device)) && this.words.every(isFound);
  }

  get isFiltered() {
    return this.words.length > 0 || this.device !== "";
  }

  // A kernel whose whole name was typed comes before those that only contain it.
  show() {
    const found = this.isFiltered ? this.sorted.filter(item => this.matches(item)) : this.sorted;
    const isNamed = item => this.words.includes(item.kernel.toLowerCase());
    this.found = this.words.length ? [...found.filter(isNamed), ...found.filter(item => !isNamed(item))] : found;
    this.shown = 0;
    this.body.replaceChildren();
    this.unfold(this.isPrinting ? Infinity : this.lines);
    if (!this.found.length) this.wideLine("empty").append(`No ${this.noun} matches the filter.`);
  }

  get count() {
    const all = counted(this.items.length, this.noun);
    return this.isFiltered ? `${grouped(this.found.length)} of ${all}` : all;
  }

  endAfter(lines) {
    return this.found.length < this.shown + lines + SHORTEST_TAIL ? this.found.length : this.shown + lines;
  }

  unfold(lines) {
    const end = this.endAfter(lines), tail = this.found.slice(end);
    for (const item of this.found.slice(this.shown, end)) this.drawLine(item);
    this.shown = end;
    if (!tail.length) return;
    const cell = this.wideLine("fold"), next = this.endAfter(MORE_LINES) - end;
    const button = add(cell, "button", `${grouped(tail.length)} more${this.describe?.(tail) ?? ""}`);
    add(button, "span", next === tail.length ? "Show them" : `Show the next ${next}`);
    button.onclick = () => {
      const last = cell.parentNode.previousElementSibling;
      cell.parentNode.remove();
      this.unfold(MORE_LINES);
      this.lines = this.shown;
      const first = last.nextElementSibling;
      (first.querySelector("button") ?? Object.assign(first, { tabIndex: -1 })).focus({ preventScroll: true });
      this.onChange?.();
    };
  }

  wideLine(className) {
    return Object.assign(add(add(this.body, "tr", "", className), "td"), { colSpan: this.columns.length });
  }

  drawLine(item) {
    const line = add(this.body, "tr", "", `line ${item.status ?? ""}`);
    for (const column of this.columns) {
      const cell = add(line, "td", column.draw ? "" : column.text(item), classOf(column));
      column.draw?.(cell, item);
    }
    if (!this.drawDetail) return;
    this.setOpen(line, item, this.opened.has(item));
    line.onclick = event => {
      // A drag that selects a name in order to copy it also ends in a click.
      if (event.detail === 1 && !event.target.closest("button") && String(getSelection())) return;
      this.setOpen(line, item, !this.opened.has(item));
      this.onChange?.();
    };
  }

  redrawDetails() {
    this.body.querySelectorAll(":scope > .line").forEach((line, place) => {
      if (this.opened.has(this.found[place])) this.setOpen(line, this.found[place], true);
    });
  }

  setOpen(line, item, isOpen) {
    line.querySelector("button").ariaExpanded = isOpen;
    this.opened[isOpen ? "add" : "delete"](item);
    if (line.nextElementSibling?.className === "detail") line.nextElementSibling.remove();
    if (!isOpen) return;
    const place = this.wideLine("detail");
    line.after(place.parentNode);
    this.drawDetail(place, item);
  }
}

function namesDevice(word, item) {
  const spaced = text => ` ${text.toLowerCase().replace(/[^a-z\d]+/g, " ").trim()} `;
  item.deviceWords ??= spaced([...item.devices, item.kind].join(" "));
  return /[a-z]/.test(word) && item.deviceWords.includes(spaced(word));
}

function classOf(column) {
  return column.name + (column.isNumber ? " n" : "");
}
