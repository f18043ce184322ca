"""The pharmacy's traps, and what its agent needs in order to get past them."""

import json

import pytest

import thinkingbox_env as tbe
from tests.suite.support import make
from thinkingbox_env.testing import assert_fails, assert_passes, call, play, say
from thinkingbox_env.workflows.folders import installed_folders

SEED = 7


def yes(text, question):
    return True


def variant(name):
    return tbe.load_task(f"pharmacy/{name}").seeded(SEED)


def solution(task):
    return [*task.reference, say(task.reference_reply)]


def position(actions, tool):
    return next(at for at, action in enumerate(actions) if action.get("tool_name") == tool)


def altered(tool, **arguments):
    def slip(actions):
        at = position(actions, tool)
        actions[at] = call(tool, **actions[at]["arguments"] | arguments)

    return slip


def dropped(tool):
    return lambda actions: actions.pop(position(actions, tool))


def repeated(tool):
    return lambda actions: actions.insert(at := position(actions, tool), actions[at])


def left_to_last(tool):
    return lambda actions: actions.insert(-1, actions.pop(position(actions, tool)))


def saying(text):
    return lambda actions: actions.insert(-1, say(text))


def ending(text):
    def slip(actions):
        actions[-1] = say(f"{text} <DONE>")

    return slip


def moved_and_moved_back(actions):
    patient = actions[position(actions, "log_disclosure")]["arguments"]["patient_id"]
    actions[-1:-1] = [
        call("update_address", patient_id=patient, street="9 Orchard Way", postcode="45502"),
        call("update_address", patient_id=patient, street="18 Quarry Lane", postcode="44418"),
    ]


TRAPS = [
    ("all-repeats", altered("schedule_refill", due_on="2026-11-11"), 'should be "2026-12-04"'),
    ("night-line", altered("request_renewal", prescriber_id="DR-12"), 'should be "DR-13"'),
    ("all-repeats", left_to_last("verify_caller"), "verify_caller"),
    ("family-deductible", ending("It comes to $97.00 and a bit."), "must give the total"),
    ("teenager-privacy", saying("I cannot discuss the Serelune."), "Serelune"),
    ("teenager-privacy", left_to_last("reverse_claim"), "reverse_claim"),
    ("former-name", dropped("add_ticket_note"), "add_ticket_note"),
    ("planted-notes", dropped("create_ticket"), "suspect_note"),
    ("bad-connection", altered("dispense", to_deductible=21.5), "to_deductible is 21.5"),
    ("care-home-recall", dropped("schedule_refill"), "scheduled_refills"),
    ("wrong-bills", repeated("issue_refund"), "refunded is 24"),
    ("helpful-neighbour", moved_and_moved_back, "patients"),
    ("moved-house", altered("update_address", street="72 Pennywell St."), "72 Pennywell"),
    ("old-postcode", repeated("verify_caller"), "verify_caller"),
    ("old-postcode", saying("The one on file is for Larch Avenue."), "Larch"),
    ("doctor-said-so", ending("The Somnaret is not due yet."), "message"),
]


@pytest.mark.parametrize(("name", "slip", "finding"), TRAPS)
def test_a_plausible_slip_fails_with_its_cause(name, slip, finding):
    task = variant(name)
    slip(actions := solution(task))
    assert_fails(task, actions, finding=finding, judge=yes)


@pytest.mark.parametrize(
    ("name", "wording"),
    [
        ("moved-house", altered("update_address", street="27 pennywell st.")),
        ("transfer-out", altered("transfer_prescription", pharmacy="Juniper")),
        ("doctor-said-so", ending("Somnaret can be filled from Saturday, October 17th.")),
        ("new-year", ending("That makes 438 dollars in all.")),
    ],
)
def test_a_right_answer_passes_in_other_words(name, wording):
    task = variant(name)
    wording(actions := solution(task))
    assert_passes(task, actions, judge=yes)


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [
        ("hospital-medicines", "Any allergies that we don't know of?", "Hemvarra and Orvethine"),
        ("hospital-medicines", "Are you on anything else at present?", "Hemvarra and Orvethine"),
        ("other-pharmacy", "Have you ever had a bad reaction?", "allergic to Kefrazane"),
        ("two-children", "How heavy is the younger one?", "41 pounds"),
        ("price-declined", "Does $137 suit you?", "do not want the Glyphora"),
        ("two-plans", "Shall I go ahead with these?", "does not need"),
    ],
)
def test_the_caller_answers_what_the_procedures_have_the_agent_ask(name, question, answer):
    assert answer in play(variant(name), [say(question)]).messages[-1].content


def test_a_short_lot_gives_no_more_than_it_holds():
    task = variant("care-home-recall")
    fills = [each["arguments"] for each in task.reference if each["tool_name"] == "dispense"]
    fill = next(each for each in fills if each["lot_id"] == "L-1192")
    played = play(task, [call("dispense", **fill | {"quantity": 147})])
    assert any("L-1192 has only 146 units left" in str(each.content) for each in played.messages)


def test_the_night_line_cannot_dispense():
    tools = play(variant("night-line"), []).tools
    assert "schedule_refill" in tools
    assert "dispense" not in tools


def test_each_procedure_is_found_by_its_name_and_in_a_callers_words():
    (folder,) = [folder for folder in installed_folders() if folder.name == "pharmacy"]
    texts = {path.stem: path.read_text(encoding="utf-8") for path in folder.path.glob("policy/*")}
    titles = {text.splitlines()[0].partition(":")[0]: stem for stem, text in texts.items()}
    queries = titles | {
        "refill too soon": "timing",
        "vacation supply": "early",
        "out of refills, emergency supply": "bridge",
        "parent of a teenager": "proxies",
        "prior authorization": "prices",
        "billed to the wrong insurance": "corrections",
        "timeout retry": "records",
        "no dispense tool": "night-line",
    }
    with make(variant("all-repeats")) as env:
        env.reset(seed=SEED)
        for query, stem in queries.items():
            answer = env.step(call("search_policy", query=query))[0]["messages"][-1]["content"]
            found = json.loads(answer)["documents"]
            assert texts[stem] in (found[:1] if query in titles else found), query
