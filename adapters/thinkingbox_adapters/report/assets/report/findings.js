// What is wrong with an episode, and what it changed.

const VERBS = { insert: "Created", update: "Updated", delete: "Deleted" };

const line = (kind, name, value) => el("tr", kind, el("th", "", name), el("td", "", el("code", "", value)));

function showFinding({ kind, message, sides }) {
  return el(
    "div",
    "finding",
    el("p", "text", el("b", "", `${kind}: `), message),
    // A message cuts long values short.
    sides?.some((side) => !message.includes(side)) &&
      el("table", "", line("", "expected", sides[0]), line("wrong", "actual", sides[1])),
  );
}

function jumpTo({ node }) {
  node.closest("details")?.setAttribute("open", "");
  node.focus();
}

function showCause(cause, turns) {
  const turn = turns.find((each) => each.causes?.includes(cause));
  const isAttempt = ATTEMPTS.includes(cause.kind);
  return entry(
    `cause ${cause.kind}${turn && !isAttempt ? " wrong" : ""}`,
    cause.heading,
    cause.step && el("div", "step", el("code", "", cause.step.tool), showValue(cause.step.arguments)),
    cause.findings.map(showFinding),
    turn && button(`Go to call ${turn.number}${isAttempt ? ", the failed attempt" : ""}`, () => jumpTo(turn)),
  );
}

function showFlag({ text, turn }) {
  const jump = button("Go to the turn", () => jumpTo(turn));
  return entry("cause flagged", "The simulated user is flagged.", el("p", "text", text), jump);
}

function showFindings({ cell, facts, remarks, warnings, flags, causes }, turns) {
  const badges = cell.tags.filter(({ facet, value }) => index.badges.includes(`${facet}=${value}`));
  return [
    el("p", "facts quiet", facts.join(" · "), badges.map(({ label }) => tag(label))),
    remarks.map((text) => el("p", "", text)),
    warnings.map((text) => el("p", "notice text", text)),
    flags.map(showFlag),
    causes.map((cause) => showCause(cause, turns)),
  ];
}

function showChange({ kind, row, fields, wrong }) {
  const lines = fields.map(([name, before, after, isWrong]) => {
    const value = before && after ? `${before} → ${after}` : before || after;
    return isWrong ? line("wrong", `✕ ${name}`, value) : value !== "null" && line("", name, value);
  });
  return entry("change", [`${VERBS[kind]} `, el("code", "", row), wrong && tag("✕ wrong", "fail")], el("table", "", lines));
}

function showChanges({ changes, log }) {
  return [
    el("h3", "", "Changes to the records"),
    changes.length ? changes.map(showChange) : el("p", "quiet", "None recorded."),
    log && [el("h3", "", "The end of the agent's standard error"), el("pre", "", log)],
  ];
}
