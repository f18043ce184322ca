import json


def holds(found, stored):
    """Later releases may add fields, but must give back every stored one."""
    if isinstance(stored, dict):
        return all(name in found and holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def changed_since_stored(run, dump):
    """The parts of a run that are not as the release which stored it read them."""
    found = {
        "manifest": run.manifest.model_dump(mode="json"),
        "episodes": [episode.model_dump(mode="json") for episode in run.episodes()],
        "superseded": [episode.model_dump(mode="json") for episode in run.superseded()],
    }
    stored = json.loads(dump.read_text(encoding="utf-8"))
    return [part for part in stored if not holds(found[part], stored[part])]
