// The embedded runs: "run", which the report is of, and perhaps an "other" one.

async function unpack(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const index = await unpack("index");
const rows = index.rows;

for (const [run, about] of Object.entries(index.runs)) {
  about.tags = about.tags.map(([facet, value, label]) => ({ facet, value, label }));
  for (const row of rows) {
    // A cell stands for one episode, and is null if that was never run.
    row[run] = (row[run] ?? []).map((packed, repeat) => {
      if (!packed) return null;
      const [outcome, chunk, place, seed, numbers] = packed;
      return { row, run, repeat, outcome, chunk, place, seed, tags: numbers.map((at) => about.tags[at]) };
    });
  }
}

const nameOf = (cell) => `${cell.run === "other" ? `${index.runs.other.name}, ` : ""}repeat ${cell.repeat}`;
const cellAt = (row, run, repeat) => row?.[run]?.find((cell) => String(cell?.repeat) === repeat);

async function episodeOf(cell) {
  const { texts, episodes } = await unpack(`${cell.run}-chunk-${cell.chunk}`);
  const episode = episodes[cell.place];
  for (const each of episode.entries) {
    if (each.kind === "system" && each.text) each.block = `${cell.run}-instructions-${each.text}`;
    each.text = each.block ? "" : (texts[each.text - 1] ?? "");
  }
  const spoken = episode.entries.filter(({ kind }) => kind === "user");
  for (const flag of episode.flags) flag.turn = Object.assign(spoken[flag.turn], { flagged: true });
  return { ...episode, cell };
}
