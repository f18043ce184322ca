// Making elements. Text from a run enters the page only as text nodes: nothing here parses HTML.

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Spells out the characters that are invisible, or that reorder the text around them.
function printable(text) {
  const spelt = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spelt);
}

// Children may be nested lists. Those that are false or empty are left out.
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) node.append(typeof child === "string" ? printable(child) : child);
  }
  return node;
}

function el(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  return fill(node, children);
}

const tag = (text, kind = "") => el("span", `tag ${kind}`, text);
const entry = (kind, head, ...body) => el("article", `entry ${kind}`, el("header", "", head), body);
const option = (value, label) => Object.assign(el("option", "", label), { value });
const button = (text, onclick, kind = "") => Object.assign(el("button", kind, text), { onclick });

// What is folded is made only once it is opened.
function folded(title, make, open = false) {
  const details = el("details", "", el("summary", "", title), open && make());
  details.open = open;
  if (!open) details.addEventListener("toggle", async () => details.append(await make()), { once: true });
  return details;
}
