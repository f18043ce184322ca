"""What the agent, the user and the judge share: a model, its settings and its accounts."""

import re
from dataclasses import replace
from functools import partial
from typing import ClassVar

from thinkingbox_adapters.models.endings import NO_REASON, Ending, Stop
from thinkingbox_adapters.models.endpoint import Endpoint
from thinkingbox_adapters.models.negotiation import ChosenSettingError, Negotiation, Request
from thinkingbox_adapters.models.request_errors import Kind, RequestError, failure_within
from thinkingbox_adapters.models.reshaping import plain_name
from thinkingbox_adapters.models.spec import ModelSpec, wire_of
from thinkingbox_adapters.models.wire import Completion, Prompt, Wire
from thinkingbox_adapters.upstream.published import MAX_TOKENS, TEMPERATURES
from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.text import read_text
from thinkingbox_env.jsondata import JsonObject, digest, scrub
from thinkingbox_env.records.usage import Role, Tokens
from thinkingbox_env.runs.meter import report_departure, report_tokens, report_warning

# A chat template may open the tag itself, and a token limit may leave it open.
_INLINE_REASONING = re.compile(
    r"<think(?:ing)?>(.*?)(?:</think(?:ing)?>|\Z)|\A((?:(?!<think).)*?)</think(?:ing)?>",
    re.DOTALL | re.IGNORECASE,
)
# Text takes about four characters a token, so twice that means that some was not read.
_MOST_CHARACTERS_PER_TOKEN = 8
_SMALLEST_CONTEXT_TOKENS = 1024
_PROBE_TOKENS = 16
# The slowest pace that Anthropic's SDK reckons with.
_TOKENS_A_SECOND = 128_000 / 3600
_LONGEST_REASON = 60
_ALWAYS_RECORDED = {"temperature", "max_tokens", "reasoning_effort", "system_role", "parameters"}
_RECORDED_IF_CHOSEN = {"one_system_message", "strict_tools"}
_FAILURES = {
    Stop.OVERFLOW: Kind.OVERFLOW,
    Stop.FILTERED: Kind.WITHHELD,
    Stop.BROKEN_OFF: Kind.UNSTEADY,
    Stop.UNKNOWN: Kind.ODD_STOP,
}


class Model:
    """A model in one role. Threads may share it, and a pickled copy holds the key."""

    role: ClassVar[Role]

    def __init__(self, spec: ModelSpec) -> None:
        self._recorded = _ALWAYS_RECORDED | _RECORDED_IF_CHOSEN & spec.model_fields_set
        self._spec = _with_defaults(spec, self.role)
        self._wire: Wire = wire_of(spec.provider)
        self._endpoint = Endpoint(self.role, self._spec, self._wire.sdk)
        self._negotiation = Negotiation(spec, self._wire, self._endpoint.access.url)

    def __repr__(self) -> str:
        return f"<{self.role} {self._spec.model}>"

    def model_settings(self) -> JsonObject:
        return {
            "name": self._spec.model,
            "endpoint": self._endpoint.access.identity,
            **self._spec.model_dump(mode="json", include=self._recorded),
        }

    def probe(self) -> None:
        """Make one tiny request. Raises `ModelError` unless it is answered."""
        self._try(Prompt([{"role": "user", "content": "Reply with the word OK."}]), briefly=True)

    def complete(self, prompt: Prompt) -> Completion:
        """One reply, counted towards the running episode, with reasoning set apart from text."""
        with self._endpoint.prefixes.sending(prompt):
            return self._send(self._spec, prompt)

    def _try(self, prompt: Prompt, briefly: bool = False) -> Completion:
        """A request that only tests the endpoint, and so gives up soon."""
        # A thinking budget has to fit within the token limit.
        briefly = briefly and "thinking" not in self._spec.parameters
        limit = _PROBE_TOKENS if briefly else self._spec.max_tokens
        return self._send(self._spec.updated(max_tokens=limit, retries=2), prompt)

    def _send(self, spec: ModelSpec, prompt: Prompt) -> Completion:
        try:
            reply, request = self._negotiation.send(spec, prompt, partial(self._attempt, spec))
        except ChosenSettingError as failure:
            what = f"refuses the chosen {failure.parameter} (null leaves it out)"
            error = self._endpoint.error(what, str(failure), fatal=True)
        except RequestError as failure:
            error = self._endpoint.explain(failure)
        else:
            self._report_concessions(spec, request)
            return _with_inline_reasoning_removed(_with_declared_names(reply, prompt, request))
        # Raised out here, so that the unredacted failure is not even its context.
        raise error

    def _attempt(self, spec: ModelSpec, request: Request) -> Completion:
        read = partial(self._read, spec, request.prompt)
        try:
            return self._endpoint.request(self._wire.path(spec), request.body, read, spec.retries)
        except RequestError as failure:
            if failure.kind is not Kind.MALFORMED_CALL or not request.prompt.tools:
                raise
        report_tokens(self.role, Tokens(uncounted_replies=1))
        self._report_stop("an unreadable tool call")
        return Completion(Ending(Stop.MALFORMED_CALL, "an unreadable tool call"))

    def _read(self, spec: ModelSpec, prompt: Prompt, answer: JsonObject) -> Completion:
        """Tokens are counted first, as a reply that cannot be used is billed too."""
        tokens = self._wire.tokens(answer.get("usage"))
        if tokens != Tokens():
            report_tokens(self.role, tokens)
        if failure := failure_within(answer):
            self._report_stop(failure.code or "error")
            raise failure
        reply = self._wire.read(spec, answer, prompt)
        reply = replace(reply, ending=_true_ending(reply, prompt, tokens))
        if reply.cut_short:
            report_warning(f"A reply of the {self.role} was cut by its token limit.")
        elif reply.ending.stop is not Stop.ORDINARY:
            self._report_stop(reply.ending.reason)
        if kind := _FAILURES.get(reply.ending.stop):
            raise RequestError(kind, f"the reply ended with {reply.ending}", status=200)
        self._check_counts(spec, prompt, tokens)
        return reply

    def _report_stop(self, reason: str) -> None:
        shown = self._endpoint.quote(reason)[:_LONGEST_REASON]
        report_warning(f"A reply of the {self.role} ended with {shown}.")

    def _check_counts(self, spec: ModelSpec, prompt: Prompt, tokens: Tokens) -> None:
        if not tokens.input:
            report_tokens(self.role, Tokens(uncounted_replies=1))
        elif (
            prompt.characters
            > max(tokens.input, _SMALLEST_CONTEXT_TOKENS) * _MOST_CHARACTERS_PER_TOKEN
        ):
            report_warning(
                f"The {self.role}'s endpoint counted far fewer tokens than were sent, so it may "
                "be truncating prompts. Raise the server's context size."
            )
        is_limited = spec.max_tokens and not any("_tokens" in name for name in spec.parameters)
        if is_limited and tokens.output > (spec.max_tokens or 0) + 1:
            report_warning(
                f"A reply of the {self.role} was longer than max_tokens, so its endpoint does not "
                "apply that limit to all that it writes."
            )

    def _report_concessions(self, spec: ModelSpec, request: Request) -> None:
        lost = []
        if "temperature" in request.conceded and spec.temperature != 1:
            lost.append(
                f"The {self.role} refuses temperature {spec.temperature:g}, and ran at its own."
            )
        if "parallel_tool_calls" in request.conceded:
            lost.append(f"The {self.role} cannot be held to one tool call at a time.")
        for each in request.changed_by:
            if each.departure:
                sentence = f"The {self.role}'s {each.departure}."
                lost += [sentence] if each.could_cost_passes else []
                report_departure(sentence)
        for sentence in lost:
            report_warning(sentence)
            report_departure(sentence)


class InstructedModel(Model):
    """A role whose instructions are ours, unless a file replaces them."""

    default_instructions: ClassVar[str]
    template: ClassVar[str]

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.instructions = read_text(spec.prompt) if spec.prompt else self.default_instructions
        if not self.instructions.strip():
            raise UsageError(f"The {self.role}'s prompt {spec.prompt} is empty.")

    def model_settings(self) -> JsonObject:
        return {
            **super().model_settings(),
            "prompt": digest([self.instructions, self.template])[:16],
            "own_prompt": self.instructions != self.default_instructions,
        }

    def _instruct(self, instructions: str, text: str) -> Completion:
        system = {"role": "system", "content": instructions}
        return self.complete(Prompt([system, {"role": "user", "content": scrub(text)}]))


def _with_defaults(spec: ModelSpec, role: Role) -> ModelSpec:
    published = {"temperature": TEMPERATURES[role], "max_tokens": MAX_TOKENS}
    spec = spec.updated(
        **{name: published[name] for name in published.keys() - spec.model_fields_set}
    )
    if "timeout" in spec.model_fields_set:
        return spec
    # A reply that times out is billed, and asked for again.
    return spec.updated(timeout=max(spec.timeout, (spec.max_tokens or 0) // _TOKENS_A_SECOND))


def _true_ending(reply: Completion, prompt: Prompt, tokens: Tokens) -> Ending:
    """What the reply holds can belie the reason that is given for its end."""
    ending, is_blank = reply.ending, not (reply.text or reply.reasoning or reply.calls)
    if ending.stop is Stop.MALFORMED_CALL and not prompt.tools:
        return replace(ending, stop=Stop.BROKEN_OFF)
    if ending.stop is not Stop.ORDINARY or reply.calls:
        return ending
    if ending.announces_calls:
        return Ending(
            Stop.BROKEN_OFF if is_blank else Stop.DOUBTFUL, f"{ending.reason}, but no call"
        )
    if ending.reason == NO_REASON:
        return Ending(Stop.BROKEN_OFF if is_blank else Stop.DOUBTFUL, NO_REASON)
    if is_blank and tokens.input and not tokens.output:
        return Ending(Stop.DOUBTFUL, f"{ending}, before its first token")
    last = prompt.messages[-1]
    if last["role"] == "assistant" and reply.text.startswith(last.get("content") or "\0"):
        return Ending(Stop.DOUBTFUL, "the message before it continued, not answered")
    return ending


def _with_declared_names(reply: Completion, prompt: Prompt, request: Request) -> Completion:
    if "plain_names" not in request.conceded:
        return reply
    declared = [tool["function"]["name"] for tool in prompt.tools]
    names = {plain_name(name, declared): name for name in declared}
    calls = [
        call.model_copy(update={"name": names.get(call.name, call.name)}) for call in reply.calls
    ]
    return replace(reply, calls=calls)


def _with_inline_reasoning_removed(reply: Completion) -> Completion:
    thoughts = ["".join(groups).strip() for groups in _INLINE_REASONING.findall(reply.text)]
    if not thoughts:
        return reply
    return replace(
        reply,
        text=_INLINE_REASONING.sub("", reply.text).strip(),
        reasoning="\n".join(filter(None, [reply.reasoning, *thoughts])),
    )
