// Numbers as words, spelt as phrases.py spells them, and the one way in which text enters the page.
"use strict";

const UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "us"]];
const GROUPED = new Intl.NumberFormat("en");

function duration(ns) {
  if (ns === null) return "";
  const [scale, unit] = UNITS.find(([least]) => ns >= 0.9995 * least) ?? [1, "ns"], value = ns / scale;
  return `${value.toFixed(value >= 99.95 || scale === 1 ? 0 : value >= 9.995 ? 1 : 2)} ${unit}`;
}

const factor = ratio => (ratio === null ? "" : `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`);
const grouped = number => (number === null ? "" : number < 1000 ? String(number) : GROUPED.format(number));
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

function percent(share) {
  if (share === null) return "";
  const value = 100 * share;
  if (value > 0 && value < 0.05) return "<0.1%";
  if (value >= 99.95 && value < 100) return ">99.9%";
  return `${value.toFixed((value > 0 && value < 9.95) || (value > 90.05 && value < 100) ? 1 : 0)}%`;
}

// Names come from users' files, so they are set as text and never as markup.
function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (className) element.className = className;
  return element;
}

// A long name or size then breaks between its parts, and within one only where it must.
function addBreakable(parent, text, separator) {
  for (const part of text.split(new RegExp(`(?<=${separator})`))) parent.append(part, document.createElement("wbr"));
}

const code = text => Object.assign(document.createElement("code"), { textContent: text });

// A reason names a command between backticks, as the terminal shows it.
function addWithCode(parent, text) {
  parent.append(...text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? code(part) : part)));
}
