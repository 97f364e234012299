// Elements are built from values and never from markup, so whatever a game says stays text.

export const $ = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// What makes an SVG shape work as a button, for the keyboard too.
export const pressable = (key, action) => ({
  role: "button",
  tabindex: 0,
  "data-key": key,
  onclick: action,
  onkeydown: (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      action();
    }
  },
});

export const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

const drawn = new Map();

// Redraw a panel if its data changed, keeping the keyboard's place. Tells whether it did.
export function draw(id, data, build) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return false;
  drawn.set(id, text);
  const panel = $(id);
  const focused = panel.contains(document.activeElement) && document.activeElement.dataset.key;
  panel.replaceChildren(...[build(data)].flat().filter(Boolean));
  if (focused) [...panel.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
  return true;
}
