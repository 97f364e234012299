// Elements are built from values and never from markup, so whatever a game says stays text.

export const $ = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  if (children.length) element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// What makes an SVG shape work as a button, for the keyboard too.
export const pressable = (key, action) => ({
  role: "button",
  tabindex: -1,
  "data-key": key,
  onclick: action,
  onkeydown: (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      action();
    }
  },
});

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function onSubmit(id, action) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

const RULER_SIZE = 100;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${RULER_SIZE}px system-ui, sans-serif` });
const advances = new Map();

// By letter, since measuring the name of each room of a large map is slow. Kerning only narrows it.
export function textWidth(text, size) {
  let width = 0;
  for (const letter of text) {
    if (!advances.has(letter)) advances.set(letter, ruler.measureText(letter).width);
    width += advances.get(letter);
  }
  return (width * size) / RULER_SIZE;
}

// SVG text doesn't wrap by itself. A word that is wider than the line is broken.
export function wrap(text, width, size) {
  const fits = (line) => textWidth(line, size) <= width;
  if (fits(text)) return [text];
  const lines = [""];
  for (const word of text.split(/(?<=[ -])/)) {
    for (const piece of fits(word.trimEnd()) ? [word] : word) {
      if (fits((lines.at(-1) + piece).trimEnd())) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}

// Centred on the origin.
export const textLines = (lines, size) =>
  svg("text", { "font-size": size }, lines.map((line, index) => svg("tspan", { x: 0, y: (index - (lines.length - 1) / 2) * size * 1.12 }, line)));

const drawn = new Map();

// Redraw a panel if its data changed, keeping the keyboard's place. Tells whether it did.
export function draw(id, data, build) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return false;
  drawn.set(id, text);
  const panel = $(id);
  const hadFocus = panel.contains(document.activeElement);
  const key = document.activeElement.dataset.key;
  panel.replaceChildren(...[build(data)].flat().filter(Boolean));
  const items = itemsOf(panel);
  const stop = (hadFocus && items.find((each) => each.dataset.key === key)) || items.at(id === "transcript" ? -1 : 0);
  if (stop) stop.tabIndex = 0;
  if (hadFocus) stop?.focus({ preventScroll: true });
  return true;
}

const itemsOf = (panel) => [...panel.querySelectorAll("[data-key]")];

// The panel takes one press of Tab, and the arrow keys move within it.
export function walkByArrows(id) {
  $(id).addEventListener("keydown", (event) => {
    const items = itemsOf($(id));
    const at = items.indexOf(event.target);
    const next = items[{ ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: items.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const item of items) item.tabIndex = item === next ? 0 : -1;
    next.focus();
  });
}
