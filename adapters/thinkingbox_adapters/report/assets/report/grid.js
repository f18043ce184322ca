// The grid of tasks by repeat.

const MANY_CELLS = 2000;
const grid = byId("grid");
const placeOf = new WeakMap();
let shownRows = [];
let picked = [];
let current = null;

function withRole(role, node) {
  node.setAttribute("role", role);
  return node;
}

function tally(cells) {
  const played = cells.filter(Boolean);
  return `${played.filter(({ outcome }) => outcome === "pass").length}/${played.length}`;
}

function buildRow(row) {
  row.nodes = row.run.map((cell, repeat) => {
    const node = withRole("gridcell", el("div", `cell ${cell?.outcome ?? "absent"}`));
    node.title = node.ariaLabel = `repeat ${repeat}: ${cell?.outcome ?? "never run"}`;
    placeOf.set(node, [row, repeat]);
    return node;
  });
  const tallies = tally(row.run) + (row.other?.some(Boolean) ? ` (${tally(row.other)})` : "");
  const name = row.id.split(/(?<=[:/])/).map((part) => [part, el("wbr")]);
  const heads = [withRole("rowheader", el("div", "", name)), withRole("gridcell", el("div", "tally", tallies))];
  row.node = withRole("row", el("div", "row", heads, el("div", "cells", row.nodes)));
  return row.node;
}

// One cell at a time takes the Tab key, so that the grid is a single stop.
function makeCurrent(node) {
  current?.removeAttribute("tabindex");
  current = node;
  if (node) node.tabIndex = 0;
  return node;
}

function filterGrid() {
  const picks = picker();
  for (const row of rows) {
    const isPicked = row.run.map((cell) => Boolean(picks(row, cell)));
    row.repeats = [...isPicked.keys()].filter((repeat) => isPicked[repeat]);
    row.node.hidden = !row.repeats.length;
    row.nodes.forEach((node, repeat) => {
      if (node.classList.contains("out") !== isPicked[repeat]) return;
      node.ariaHidden = node.classList.toggle("out") ? "true" : null;
    });
  }
  shownRows = rows.filter((row) => row.repeats.length);
  picked = shownRows.flatMap((row) => row.repeats.map((repeat) => row.run[repeat])).filter(Boolean);
  fill(byId("matches"), counted(picked.length, "episode"));
  fill(byId("count"), `${shownRows.length.toLocaleString("en")} of ${counted(rows.length, "task")}`);
  makeCurrent(shownRows[0]?.nodes[shownRows[0].repeats[0]]);
}

function openCell(node) {
  const [row, repeat] = placeOf.get(node);
  if (row.run[repeat] && row.repeats.includes(repeat)) goToEpisode(row.run[repeat]);
}

function onGridKey(event) {
  if (!placeOf.has(event.target) || event.altKey || event.metaKey) return;
  const [row, repeat] = placeOf.get(event.target);
  const down = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15 }[event.key];
  const right = { ArrowRight: 1, ArrowLeft: -1, End: Infinity, Home: -Infinity }[event.key];
  const pick = (list, at) => list[Math.max(0, Math.min(list.length - 1, at))];
  if (event.key === "Enter" || event.key === " ") openCell(event.target);
  else if (down || right) {
    const { nodes, repeats } = pick(shownRows, shownRows.indexOf(row) + (down ?? 0));
    const nearest = repeats.findLastIndex((each) => each <= repeat);
    makeCurrent(nodes[pick(repeats, nearest + (right ?? 0))]).focus();
  } else return;
  event.preventDefault();
}

function buildGrid() {
  fill(grid, rows.map(buildRow));
  const widest = (part) => `${rows.reduce((most, row) => Math.max(most, row.node.children[part].textContent.length), 0)}ch`;
  grid.style.setProperty("--names", widest(0));
  grid.style.setProperty("--tallies", widest(1));
  grid.style.setProperty("--repeats", rows[0]?.run.length ?? 1);
  grid.classList.toggle("large", rows.length * rows[0]?.run.length > MANY_CELLS);
  grid.addEventListener("keydown", onGridKey);
  grid.addEventListener("click", ({ target }) => placeOf.has(target) && openCell(target));
}
