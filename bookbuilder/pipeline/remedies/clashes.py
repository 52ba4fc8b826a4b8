"""Looks past keys that clash, so that the user hears at once of what would stop the build next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bookbuilder.base.errors import BookError, Edit, Problem, Remedy
from bookbuilder.base.workers import Workers
from bookbuilder.config.edits import as_setting
from bookbuilder.config.rereading import Rereader
from bookbuilder.edition.file import read_edition
from bookbuilder.edition.records import UnfamiliarRecord
from bookbuilder.pipeline.mazes.gather import EditionFile
from bookbuilder.pipeline.remedies.rehearsal import Rehearsal
from bookbuilder.pipeline.remedies.wording import with_remedies


def past_clashes(
    problems: Sequence[Problem], rereader: Rereader, settings: Sequence[str], fresh: bool
) -> list[Problem]:
    """A config's clashes, and then the problems that it has without those keys. `settings` are the user's own."""
    removals = {problem: Edit(problem.key, None) for problem in problems}
    removed = list(map(as_setting, removals.values()))
    without = rereader._replace(read=lambda more: rereader.read([*removed, *more]))
    with suppress(BookError, UnfamiliarRecord):
        config = replace(without.read([]), settings=settings)
        rehearsal = Rehearsal(
            config, without, EditionFile(*read_edition(config.edition_path), fresh), Workers(), {}, {}
        )
        later = [] if rehearsal.seems_sound() else with_remedies([], rehearsal, without)
        first = (replace(one, remedies=(Remedy(f"remove {edit.key[-1]}", (edit,)),)) for one, edit in removals.items())
        return [*first, *(replace(one, cause=f"with that removed, {one.cause}") for one in later)]
    return list(problems)
