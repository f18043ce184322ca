// The open episode, alone or beside another.

const dialog = byId("episode");
const BY_ADDRESS = "address";

const partnersOf = (cell) => [...cell.row.run, ...(cell.row.other ?? [])].filter((each) => each && each !== cell);

// An episode that went the other way: of the same variant, graded, and of the other run, if it can be.
function contrastTo(cell) {
  const isOpposite = ({ outcome }) => (cell.outcome === "pass" ? ["fail", "error"] : ["pass"]).includes(outcome);
  const merits = (each) => [each.outcome !== "error", each.seed === cell.seed, each.run === "other", each.repeat === cell.repeat];
  const rank = (each) => merits(each).reduce((sum, merit) => 2 * sum + merit, 0);
  return partnersOf(cell).filter(isOpposite).sort((a, b) => rank(b) - rank(a))[0];
}

function offer(id, action) {
  byId(id).ariaDisabled = String(!action);
  byId(id).onclick = action || null;
}

function showControls(cell, partner) {
  const at = picked.indexOf(cell);
  fill(byId("position"), at < 0 ? "filtered out" : `${(at + 1).toLocaleString("en")} of ${picked.length.toLocaleString("en")}`);
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    const target = at >= 0 && picked[at + step];
    offer(id, target && (() => goToEpisode(target, partner && contrastTo(target))));
  }

  const contrast = contrastTo(cell);
  const wanted = cell.outcome === "pass" ? "failure" : "pass";
  fill(byId("contrast"), partner ? "Show it alone" : contrast ? `Beside a ${wanted}` : `No ${wanted} to compare`);
  offer("contrast", (partner || contrast) && (() => goToEpisode(cell, partner ? null : contrast)));

  const partners = partnersOf(cell);
  const options = partners.map((each, place) => option(place, `${nameOf(each)}: ${each.outcome}`));
  const menu = fill(byId("partner"), option(-1, "Beside…"), options);
  menu.hidden = !partners.length;
  menu.value = partners.indexOf(partner);
  menu.onchange = () => goToEpisode(cell, partners[menu.value]);
}

function showAlone(episode) {
  const turns = turnsOf(episode);
  fill(byId("conversation"), el("h3", "", "Conversation"), turns.map(showTurn));
  fill(byId("findings"), el("h3", "", "Findings"), showFindings(episode, turns));
  fill(byId("changes"), showChanges(episode));
}

// The cells that the address names: none, one, or two. One that does not exist is undefined.
function namedCells() {
  if (!address.has("task")) return [];
  const row = rows.find(({ id }) => id === address.get("task"));
  const partners = [["run", "beside"], ["other", "against"]].filter(([, name]) => address.has(name));
  const named = [["run", "repeat"], ...partners.slice(0, 1)];
  return named.map(([run, name]) => cellAt(row, run, address.get(name) ?? "0"));
}

async function showEpisode() {
  const [asked, cells] = [address, namedCells()];
  const isLost = cells.includes(undefined);
  fill(byId("lost"), isLost && `This report does not hold the episode of ${address.get("task")} that the address names.`);
  byId("lost").hidden = !isLost;
  if (isLost) revealEpisodes();
  if (isLost || !cells.length) return dialog.close(BY_ADDRESS);

  const episodes = await Promise.all(cells.map(episodeOf));
  if (asked !== address) return; // A later choice overtook this one.
  const [cell, partner] = cells;
  const hadFocus = dialog.querySelector("header").contains(document.activeElement);
  fill(byId("episode-title"), `${cell.row.id}, repeat ${cell.repeat}`, tag(cell.outcome, cell.outcome));
  showControls(cell, partner);
  for (const id of ["conversation", "findings", "changes", "beside"]) fill(byId(id));
  byId("alone").hidden = Boolean(partner);
  byId("beside").hidden = !partner;
  if (partner) fill(byId("beside"), showBeside(episodes));
  else showAlone(episodes[0]);

  if (picked.includes(cell)) makeCurrent(cell.row.nodes[cell.repeat]);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  else if (!hadFocus) byId("close").focus();
  for (const id of ["alone", "conversation", "state", "beside"]) byId(id).scrollTop = 0;
  // On a narrow screen the findings come first, and the conversation has no scrolling of its own.
  const [pane, marked] = [byId("conversation"), byId("conversation").querySelector(".entry:is(.wrong, .attempt, .flagged)")];
  if (marked) pane.scrollTop = marked.offsetTop - Math.max(0, pane.clientHeight - marked.offsetHeight) / 2;
}

function watchDialog() {
  byId("close").addEventListener("click", leaveEpisode);
  dialog.addEventListener("close", () => {
    if (dialog.open || !byId("lost").hidden) return;
    // This event comes late, and by then Forward may have named an episode again.
    if (dialog.returnValue !== BY_ADDRESS) leaveEpisode();
    current?.focus();
  });
}
