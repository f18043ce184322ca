// An episode's conversation, as turns: each is a call with its result, and what was said before it.

const SPEAKERS = { user: "User", agent: "Agent", direct: "Tool, to the user" };
const ATTEMPTS = ["undone", "failed_try"];
const PREVIEW = 200;

// The last turn has no call.
function turnsOf({ entries, causes }) {
  const turns = [{ talk: [] }];
  const awaiting = new Map();
  for (const each of entries) {
    const turn = turns.at(-1);
    if (each.kind === "call") {
      const own = each.marks ? causes.filter((cause) => cause.call === each.call_id) : [];
      awaiting.set(each.call_id, Object.assign(turn, { call: each, number: turns.length, causes: own }));
      turns.push({ talk: [] });
    } else if (each.kind === "result" && awaiting.has(each.call_id)) {
      awaiting.get(each.call_id).result = each;
      awaiting.delete(each.call_id);
    } else turn.talk.push(each);
  }
  return turns;
}

const warningOn = (each) => each.warning && el("p", "notice", each.warning);
const preview = (title, text) => [el("b", "", title), el("span", "start", ` ${text.slice(0, PREVIEW)}`)];

function showResult(result, wrong = [], open = false) {
  if (!result.text) return el("p", "quiet", "The result is empty.");
  const title = preview(result.error ? "Error" : "Result", result.text);
  return folded(title, () => showValue(result.text, { wrong }), open);
}

function showTalk(each) {
  if (each.block) return folded(preview("System message", ""), async () => el("pre", "", await unpack(each.block)));
  if (each.kind === "result") return entry("call", "Tool", showResult(each));
  if (!each.text) return null;
  if (each.kind === "reasoning") return folded(preview("Reasoning", each.text), () => el("p", "text quiet", each.text));
  const side = each.kind === "user" ? "user" : "assistant";
  const head = [SPEAKERS[each.kind], each.earlier && tag("history")];
  each.node = entry(`${side}${each.flagged ? " flagged" : ""}`, head, el("p", "text", each.text), warningOn(each));
  each.node.tabIndex = -1;
  return each.node;
}

// `other` is the arguments of the call that it faces.
function showCall({ call, result, number, causes }, other) {
  const isWrong = causes.some((cause) => !ATTEMPTS.includes(cause.kind));
  const [inArguments, inResult] = ["arguments", "result"].map((part) => causes.flatMap((cause) => cause[part] ?? []));
  const resultExplains = isWrong ? inResult.length > 0 && !inArguments.length : causes.length > 0;
  const head = [
    `Call ${number} `,
    el("code", "", call.tool),
    call.marks?.map((mark) => tag(`✕ ${mark}`, isWrong ? "fail" : "error")),
    call.earlier && tag("history"),
    result?.wrote && tag("wrote"),
    result?.fault ? tag(`injected fault: ${result.fault}`, "error") : result?.error && tag("tool error", "error"),
  ];
  const node = entry(
    `call${isWrong ? " wrong" : causes.length ? " attempt" : ""}`,
    head,
    call.text !== "{}" && showValue(call.text, { wrong: inArguments, other }),
    warningOn(call),
    result?.fault && el("p", "fault", index.faults[result.fault]),
    result ? showResult(result, inResult, resultExplains) : el("p", "quiet", "It was not run."),
  );
  node.tabIndex = -1;
  return node;
}

// Keeps the call's element in the turn.
function showTurn(turn) {
  turn.node = turn.call && showCall(turn);
  return [turn.talk.map(showTalk), turn.node];
}
