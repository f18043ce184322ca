"""The packages that a domain needs from an index."""

from collections.abc import Iterable, Sequence
from importlib.metadata import Distribution, distribution, packages_distributions

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from thinkingbox_adapters.sharing.library import DISTRIBUTION, library_requirements
from thinkingbox_env.errors import UsageError


def domain_requirements(modules: Iterable[str], stated: Sequence[str]) -> list[str]:
    """Those stated, then the owners of the modules, at the versions that are installed here."""
    given = list(map(_parsed, stated))
    covered = {canonicalize_name(each.name) for each in (*given, *library_requirements())}
    owners = packages_distributions() if modules else {}
    pins = set()
    for module in modules:
        if module not in owners and not given:
            raise UsageError(
                f"The domain imports {module}, and no installed package claims it. "
                "Name its package with --require."
            )
        for name in owners.get(module, ()):
            if canonicalize_name(name) not in covered:
                pins.add(_pin(distribution(name), module))
    return [*map(str, given), *sorted(pins)]


def _parsed(text: str) -> Requirement:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise UsageError("--require takes a requirement, such as 'holidays>=0.60'.") from None
    if canonicalize_name(requirement.name) == DISTRIBUTION:
        raise UsageError(
            f"{DISTRIBUTION} goes along as a copy, and an index would give another project of "
            "that name. For an extra, --require the packages in it."
        )
    if (requirement.url or "").startswith("file:"):
        raise UsageError(f"--require names a file for {requirement.name}, which others lack.")
    return requirement


def _pin(owner: Distribution, module: str) -> str:
    # Conda's packages record the folder in which they were built.
    is_from_conda = (owner.read_text("INSTALLER") or "").strip() == "conda"
    if owner.read_text("direct_url.json") and not is_from_conda:
        raise UsageError(
            f"The domain imports {module}, which was installed from a file or a repository. On an "
            f"index, {owner.name} may be a stranger's. Give --require '{owner.name} @ URL', or "
            "install it with pip install -e, so that its modules are copied."
        )
    return f"{owner.name}=={owner.version.partition('+')[0]}"
