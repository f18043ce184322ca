// Arguments and results, laid out field by field.

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s,:{}[\]"]+/g;
const DEEPEST = 40;
const LONGEST_INLINE = 60;

// A tree of {text} and {items, isList}, or null for what is not JSON.
// JSON.parse alone would turn 33.0 into 33, round long integers and reorder numeric keys.
function parseValue(source) {
  function read(tokens, depth) {
    if (depth > DEEPEST) throw new RangeError("too deep to lay out");
    const token = tokens.pop();
    if (token[0] === '"') return { text: `"${JSON.parse(token)}"` };
    if (token !== "{" && token !== "[") return { text: token };
    const isList = token === "[";
    const items = [];
    while (!"}]".includes(tokens.at(-1))) {
      items.push([isList ? items.length : JSON.parse(tokens.pop()), read(tokens, depth + 1)]);
    }
    tokens.pop();
    return items.length ? { items, isList } : { text: isList ? "[]" : "{}" };
  }
  try {
    JSON.parse(source);
    return read(source.match(TOKENS).reverse(), 0);
  } catch {
    return null;
  }
}

// Path, as JSON -> the text that stands there.
function leavesOf(source) {
  const leaves = new Map();
  function visit(node, path) {
    if (node.items) for (const [name, item] of node.items) visit(item, [...path, name]);
    else leaves.set(JSON.stringify(path), node.text);
  }
  visit(parseValue(source) ?? { text: source }, []);
  return leaves;
}

// `wrong` lists [path, note]. Leaves that differ from those of the text `other` stand out.
function showValue(source, { wrong = [], other } = {}) {
  const tree = parseValue(source);
  if (!tree?.items) return el("pre", "value", tree?.text ?? source);
  const theirs = other === undefined ? null : leavesOf(other);
  const notesAt = (key) => wrong.filter(([path]) => JSON.stringify(path) === key).map(([, note]) => note);
  const differs = (node, path) => theirs && !node.items && theirs.get(JSON.stringify(path)) !== node.text;

  function inline(node, path) {
    if (!node.items) return node.text;
    const isPlain = ([at, item]) =>
      !item.items && !differs(item, [...path, at]) && !notesAt(JSON.stringify([...path, at])).length;
    const text = node.isList && node.items.every(isPlain) && `[${node.items.map(([, item]) => item.text).join(", ")}]`;
    return text.length <= LONGEST_INLINE && text;
  }

  function fields(parent, parentPath) {
    return parent.items.map(([name, node]) => {
      const path = [...parentPath, name];
      const notes = notesAt(JSON.stringify(path));
      const text = inline(node, path);
      return el(
        "div",
        `field${notes.length ? " wrong" : differs(node, path) ? " differs" : ""}`,
        el("span", "name", parent.isList ? `${name + 1}. ` : `${name}: `),
        text,
        notes.map((note) => el("span", "note", `✕ ${note}`)),
        !text && el("div", "nested", fields(node, path)),
      );
    });
  }
  return el("div", "value", fields(tree, []));
}
