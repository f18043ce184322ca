// Which episodes the address picks, and the controls that say so.

const controls = [...document.querySelectorAll(".filters [name]")];
const TITLES = new Map([["q", "Search"], ["domain", "Domain"], ["show", "Tasks"], ...Object.entries(index.facets)]);

const activeFilters = () => [...address].filter(([name, value]) => TITLES.has(name) && value);
const tagFor = (name, wanted) => index.runs.run.tags.find(({ facet, value }) => facet === name && value === wanted);

// Each word must be in the task's id, or in a table, field or tool of the episode.
function searchTests(text) {
  const searched = index.runs.run.tags.filter(({ facet }) => index.searched.includes(facet));
  return text.toLowerCase().split(/\s+/).map((word) => {
    const hits = new Set(searched.filter(({ value }) => value.toLowerCase().includes(word)));
    return (row, cell) => row.id.toLowerCase().includes(word) || cell?.tags.some((each) => hits.has(each));
  });
}

// A function of a row and one of its cells, which is null for an episode that was never run.
function picker() {
  const tests = activeFilters().flatMap(([name, value]) => {
    if (name === "q") return searchTests(value);
    if (name === "domain") return (row) => row.domain === value;
    if (name === "show") return (row) => row.groups.includes(value);
    const wanted = tagFor(name, value);
    return (row, cell) => cell?.tags.includes(wanted);
  });
  return (row, cell) => tests.every((test) => test(row, cell));
}

function revealEpisodes() {
  byId("episodes").focus({ preventScroll: true });
  byId("episodes").scrollIntoView();
}

function showFilters() {
  for (const control of controls) {
    const value = address.get(control.name) ?? "";
    if (control.value !== value) control.value = value;
  }
  function drop(...names) {
    go(Object.fromEntries(names.map((name) => [name, ""])));
    byId("episodes").focus({ preventScroll: true });
  }
  const active = activeFilters();
  const unshown = active.filter(([name, value]) => !controls.some((each) => each.name === name && each.value === value));
  const chips = unshown.map(([name, value]) => {
    const text = `${TITLES.get(name)}: ${tagFor(name, value)?.label ?? value}`;
    return Object.assign(button(`${text} ✕`, () => drop(name), "chip"), { title: "Remove this filter" });
  });
  fill(byId("chips"), chips, active.length && button("Clear filters", () => drop(...TITLES.keys())));
}

function watchFilters() {
  for (const name of new Set(rows.map((row) => row.domain).sort())) byId("domain").append(option(name, name));
  for (const control of controls) {
    // The letters of one search make one step in the history.
    const choose = () => go({ [control.name]: control.value }, { replace: control.name === "q" && address.has("q") });
    for (const type of ["input", "change"]) control.addEventListener(type, choose);
  }
  byId("skip").addEventListener("click", revealEpisodes);
  document.querySelector("main").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({}, { from: link.hash.slice(1) });
    revealEpisodes();
  });
}
