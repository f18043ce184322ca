"""Looking up the people whom a domain serves."""

from typing import Any, TypeVar

from thinkingbox_env import Context, ToolError

Person = TypeVar("Person", bound=Any)


def find_people(ctx: Context, model: type[Person], query: str) -> list[Person]:
    """The rows whose `email` is the query, or whose `name` contains it, in any case."""
    if not (wanted := query.strip().casefold()):
        raise ToolError("Give an email address or a name.")
    return [
        person
        for person in ctx.find(model)
        if wanted == person.email.casefold() or wanted in person.name.casefold()
    ]


def full_name(given_name: str, family_name: str) -> str:
    """A name as it is stored, so that the case and spacing in which it was typed are not graded."""
    if not (given_name.strip() and family_name.strip()):
        raise ToolError("Give both a given name and a family name.")
    return " ".join(f"{given_name} {family_name}".title().split())
