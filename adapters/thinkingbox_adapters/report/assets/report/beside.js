// Two episodes of one task, side by side from where they part.
// A model words every repeat differently, so calls decide that. Words do only if no call differs.

// Equal for calls with the same tool and arguments, in any order, that met the same fate.
function callKey({ call, result }) {
  return call && JSON.stringify([call.tool, [...leavesOf(call.text)].sort(), result?.error, result?.fault]);
}

function talkKey({ talk }) {
  return JSON.stringify(talk.filter(({ kind }) => kind in SPEAKERS).map(({ kind, text }) => [kind, text]));
}

// Pairs of turns, in order. Equal calls face each other if they can, and else calls of one tool.
function align(ours, theirs) {
  const worth = (a, b) => (a.key === b.key ? 3 : a.call?.tool === b.call?.tool ? 2 : -Infinity);
  const best = Array.from({ length: ours.length + 1 }, () => new Int32Array(theirs.length + 1));
  const paired = (i, j) => worth(ours[i], theirs[j]) + best[i + 1][j + 1];
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) best[i][j] = Math.max(paired(i, j), best[i + 1][j], best[i][j + 1]);
  }
  const pairs = [];
  for (let i = 0, j = 0; i < ours.length || j < theirs.length; ) {
    if (ours[i] && theirs[j] && best[i][j] === paired(i, j)) pairs.push([ours[i++], theirs[j++]]);
    else if (ours[i] && best[i][j] === best[i + 1][j]) pairs.push([ours[i++], null]);
    else pairs.push([null, theirs[j++]]);
  }
  return pairs;
}

// Gives each pair the `words` that stand above its calls. Reasoning stays with the call that it led to.
// A side that lacks a call shows its next words there, if they have words to face.
function placeWords(pairs) {
  for (const turn of pairs.flat().filter(Boolean)) {
    const end = turn.call ? turn.talk.findLastIndex(({ kind }) => kind !== "reasoning") + 1 : turn.talk.length;
    [turn.words, turn.thoughts] = [turn.talk.slice(0, end), turn.talk.slice(end)];
  }
  pairs.forEach((pair, at) => {
    const next = (side) => pairs.slice(at).find((each) => each[side])[side];
    pair.words = pair.some((turn) => turn?.words.length) ? [0, 1].map((side) => next(side).words.splice(0)) : [];
  });
}

// The place of the first pair that differs, and a sentence on it.
function parting(pairs) {
  const byCall = pairs.findIndex(([a, b]) => !a || !b || a.key !== b.key);
  if (byCall >= 0) return [byCall, `They part at call ${byCall + 1}.`];
  const byWords = pairs.findIndex(([a, b]) => talkKey(a) !== talkKey(b));
  if (byWords < 0) return [pairs.length, "Their calls and their words are the same."];
  return [byWords, "Their calls are the same. They part in what was said."];
}

function showBeside(episodes) {
  const cells = episodes.map(({ cell }) => cell);
  const turns = episodes.map(turnsOf);
  for (const turn of turns.flat()) turn.key = callKey(turn);
  const pairs = align(...turns);
  const [start, sentence] = parting(pairs);
  placeWords(pairs);

  const isOfTwoRuns = cells[1].run === "other";
  const name = (side) => (isOfTwoRuns && !side ? `${index.runs.run.name}, ` : "") + nameOf(cells[side]);
  const label = (side) => [name(side), tag(cells[side].outcome, cells[side].outcome)];
  const sides = (kind, make) =>
    el("div", `sides ${kind}`, [0, 1].map((side) => el("div", "side", el("p", "whose", label(side)), make(side))));

  // Words and calls have a row each, so that the calls stand level.
  function showPair(pair) {
    function showSide(side) {
      const turn = pair[side];
      if (!turn) return el("p", "gap", "No such call at this point.");
      turn.node = showCall(turn, pair[1 - side]?.call.text);
      return [turn.thoughts.map(showTalk), turn.node];
    }
    return [
      pair.words.some((talk) => talk.length) && sides("words", (side) => pair.words[side].map(showTalk)),
      pair.some((turn) => turn?.call) && sides("calls", showSide),
    ];
  }

  const calls = pairs.slice(0, start).filter(([turn]) => turn.call).length;
  const shared = el("summary", "", `${counted(calls, "call")} in common, and what was said until then`);
  const doubts = [
    cells[0].seed !== cells[1].seed && "They are of different variants of the task, so right values may differ.",
    isOfTwoRuns && cells[0].row.edited && "The task or its tools differ between the two runs.",
  ];
  return [
    el("div", "sides names", [0, 1].map((side) => el("h3", "", label(side)))),
    doubts.map((text) => text && el("p", "notice", text)),
    sides("verdicts", (side) => showFindings(episodes[side], turns[side])),
    start > 0 && el("details", "shared", shared, pairs.slice(0, start).map(showPair)),
    el("h3", "parting", sentence),
    pairs.slice(start).map(showPair),
    sides("records", (side) => showChanges(episodes[side])),
  ];
}
