"""A book that is held open. It follows its config through edits, and gives its problems and any one of its pages."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.errors import BookError, Problem, Refusal
from bookbuilder.base.workers import Progress, Workers, silent
from bookbuilder.config.load import Config, Printing, load
from bookbuilder.edition.file import encoded
from bookbuilder.marks.marks import Sheet
from bookbuilder.paint.documents import proof_copy
from bookbuilder.pipeline.counts import with_counts
from bookbuilder.pipeline.mazes.carving import Carver
from bookbuilder.pipeline.mazes.gather import Gathered, gather
from bookbuilder.pipeline.mazes.request import Want
from bookbuilder.pipeline.planning import Outcome, Planner
from bookbuilder.plan.design import design_of
from bookbuilder.plan.paging.length import check_not_too_long
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan


class OpenBook:
    """Each edit redoes only the mazes, diagrams and slots that it changes. Nothing is written until `record`.

    A config has one or more printings, which go by their index. Pages go by theirs in `pages`.
    """

    def __init__(self, path: Path, settings: Sequence[str] = ()) -> None:
        self.path, self._settings = path, settings
        self._carver, self._planners = Carver(), defaultdict[tuple[int, str], Planner](Planner)
        self._state: tuple[Config, Gathered] | None = None  # the last that had pages
        self._plans: dict[int, Plan] = {}
        self._unread: Sequence[Problem] = ()  # why the last text gave no pages
        self._workers = Workers()

    @property
    def config(self) -> Config:
        """The last config that gave pages, with a count for every chapter."""
        assert self._state, "no config has given pages yet"
        return self._state[0]

    @property
    def gathered(self) -> Gathered:
        assert self._state, "no config has given pages yet"
        return self._state[1]

    def read(self, text: str | None = None) -> None:
        """Takes the config's new text, or else its file's. If that gives no book, the last pages stay to be seen."""
        before = self._state, self._plans
        try:
            self.update(load(self.path, self._settings, text=text), self._workers)
            self.plan()
            self._unread = ()
        except BookError as error:
            (self._state, self._plans), self._unread = before, error.problems

    def update(
        self, config: Config, workers: Workers, progress: Progress = silent, fresh: bool = False, strict: bool = False
    ) -> None:
        """Takes a config that is loaded already. With `strict`, the first maze with a problem raises BadInput."""
        config = with_counts(config)
        for printing in config.printings:
            with printing.placing():
                check_not_too_long(design_of(printing.book))
        gathered = gather(
            config, fresh, self._carver, workers, progress, partial(self._vet, config) if strict else None
        )
        self._state, self._plans, self._workers = (config, gathered), {}, workers

    def _planner(self, printing: Printing) -> Planner:
        return self._planners[printing.volume, printing.variant]

    def _vet(self, config: Config, mazes: Sequence[tuple[Want, Outcome]]) -> None:
        for printing in config.printings:
            if own := [(want.order.number, maze) for want, maze in mazes if want.volume == printing.volume]:
                self._planner(printing).vet(printing, own)

    def plan(self, printing: int = 0) -> Plan:
        if printing not in self._plans:
            one, gathered = self.config.printings[printing], self.gathered
            mazes = gathered.mazes[one.volume]
            self._plans[printing] = self._planner(one).plan(one, mazes, gathered.request.seed, self._workers)
        return self._plans[printing]

    def problems(self, printing: int = 0) -> list[Problem]:
        """What keeps a printing from being built. It fits every maze to its page, which no other method does."""
        if self._unread or not self._state:
            return list(self._unread)
        return self.config.printings[printing].problems(self.plan(printing).refusals)

    def pages(self, printing: int = 0) -> list[Page]:
        """The pages in reading order, and then those of a separate answer key."""
        return self.plan(printing).outline if self._state else []

    def page(self, index: int, printing: int = 0) -> tuple[Sheet | None, list[Problem]]:
        """One page as marks, unless it cannot be painted; and the problems of that page."""
        one, plan = self.config.printings[printing], self.plan(printing)
        try:
            return proof_copy(plan).sheets[index], one.problems(plan.refusals_on([self.pages(printing)[index]]))
        except Refusal as refusal:
            return None, one.problems(refusal.all)

    def record(self) -> bool:
        """Writes the mazes that the pages show into the edition file. False if some could not be made."""
        if not (self._state and (recording := self.gathered.recording)):
            return False
        if recording.after != recording.before:
            with files.writing(path := self.config.edition_path):
                files.swap(path, recording.stored, encoded(recording.after, path), False)
            self.update(self.config, self._workers)
        return True
