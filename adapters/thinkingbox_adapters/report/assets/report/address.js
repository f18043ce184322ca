// The page's state is its address: filters, and an open episode, as `#name=value&…`.
// An open episode always has the list below it in the history, so that Back closes it.

const EPISODE_KEYS = ["task", "repeat", "beside", "against"];
const addressChanged = new EventTarget();
let address = new URLSearchParams();

const withoutEpisode = (params) => new URLSearchParams([...params].filter(([name]) => !EPISODE_KEYS.includes(name)));

function record(how, params) {
  const hash = `#${String(params).replaceAll("%2F", "/")}`;
  try {
    history[how]({ overList: params.has("task") }, "", hash);
  } catch {
    // A sandboxed frame may have no history to write to. The page works without one.
  }
}

function arrive(params) {
  address = params;
  addressChanged.dispatchEvent(new Event("change"));
}

// An empty value removes its name.
function go(changes, { replace = false, from = address } = {}) {
  const params = new URLSearchParams(from);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") params.delete(name);
    else params.set(name, value);
  }
  if (String(params) === String(address)) return;
  record(replace ? "replaceState" : "pushState", params);
  arrive(params);
}

function goToEpisode(cell, partner) {
  const beside = partner ? { [partner.run === "other" ? "against" : "beside"]: partner.repeat } : {};
  const changes = { task: cell.row.id, repeat: cell.repeat, ...beside };
  go(changes, { replace: address.has("task"), from: withoutEpisode(address) });
}

function leaveEpisode() {
  if (!address.has("task")) return;
  const overList = history.state?.overList;
  arrive(withoutEpisode(address));
  if (overList) history.back();
}

function readAddress() {
  const params = new URLSearchParams(location.hash.slice(1));
  if (params.has("task") && !history.state?.overList) {
    record("replaceState", withoutEpisode(params));
    record("pushState", params);
  }
  arrive(params);
}
