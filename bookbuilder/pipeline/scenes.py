"""Finding places for a scene's things is most of the work of painting it, so workers do that ahead of the painter."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count

from bookbuilder.base.workers import Workers
from bookbuilder.figures.staging import Placed
from bookbuilder.paint.scenes.placing import arranged_in, yard_of
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan

_SECONDS = 0.02  # for a scene, roughly


@contextmanager
def arranged_ahead(plan: Plan, workers: Workers) -> Iterator[Plan]:
    """The same plan, whose slots wait for their things when they are painted."""
    slots = [slot for page in (*plan.pages, *plan.key) for slot in page.slots if slot.entry.scene]
    if not workers._would_share(seconds := _SECONDS * len(slots)):
        yield plan
        return
    yards = [yard_of(view_of(plan.design, slot.entry, slot.frame, slot.answer)) for slot in slots]
    arrived, numbers = list[list[Placed]](), count()

    def things(number: int) -> list[Placed]:
        while len(arrived) <= number:
            arrived.append(next(results))
        return arrived[number]

    def waiting(pages: Sequence[Page]) -> Iterator[Page]:
        for page in pages:
            own = (
                one._replace(things=partial(things, next(numbers))) if one.entry.scene else one for one in page.slots
            )
            yield replace(page, slots=tuple(own))

    with closing(workers.map(arranged_in, yards, seconds)) as results:
        yield replace(plan, pages=list(waiting(plan.pages)), key=list(waiting(plan.key)))
