"""A book that is held open. It follows its config through edits, and gives its problems and any one of its pages."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path

from bookbuilder.base.errors import BadInput, BookError, Place, Problem, Refusal
from bookbuilder.base.workers import Progress, Workers, silent
from bookbuilder.config.load import Config, load
from bookbuilder.config.orders import Order
from bookbuilder.config.rereading import Rereader, of_file
from bookbuilder.edition.file import read_edition
from bookbuilder.edition.history import Edition
from bookbuilder.edition.unrecorded import Unrecorded
from bookbuilder.marks.marks import Sheet
from bookbuilder.paint.documents import in_one_document
from bookbuilder.pipeline.mazes.gather import BookMazes, EditionFile, completed, gather
from bookbuilder.pipeline.mazes.keeping import Outcome
from bookbuilder.pipeline.mazes.request import Request
from bookbuilder.pipeline.planning import Planner
from bookbuilder.plan.design import design_of
from bookbuilder.plan.paging.length import check_not_too_long
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan

_TEXTS_REMEMBERED = 200  # an edit back to one of so many earlier texts gets the very mazes that it had


def with_what_follows(
    problems: Sequence[Problem], path: Path, settings: Sequence[str], text: str | None = None, fresh: bool = False
) -> list[Problem]:
    """The problems of a config that could not be loaded. If all are clashes, also those that would come next."""
    if not (problems and all(problem.is_clash and problem.key for problem in problems)):
        return list(problems)
    from bookbuilder.pipeline.remedies.clashes import past_clashes

    return past_clashes(problems, of_file(path, settings, text), settings, fresh)


class OpenBook:
    """Each edit redoes only the mazes, diagrams and slots that it changes. Only `unrecorded.record` writes a file.

    A config has one or more printings, which go by their index. Pages go by theirs in `pages`.
    Only `update` and `plan` raise what is wrong with a book. The other methods give it as problems.
    """

    def __init__(self, path: Path, settings: Sequence[str] = (), unrecorded: Unrecorded | None = None) -> None:
        """`unrecorded` has the mazes that another open book showed for this config, for this one to go on from."""
        self.path, self._settings = path, settings
        self.unrecorded = unrecorded  # the mazes of the last text that `read` could make them all for
        self._shown: dict[int, Unrecorded] = {}  # those of earlier texts, by hash, for when an edit is undone
        self._mazes: BookMazes | None = None  # of the last config that gave pages
        self._planners = defaultdict[str, Planner](Planner)  # by the stem of the printing
        self._plans: dict[int, Plan] = {}
        self.unread: Sequence[Problem] = ()  # why the last text gave no pages
        self.files: dict[Path, Place] = {}  # that the last text names, and the config's own
        self._workers = Workers()
        self._text: str | None = None  # the last that was read, if it was not the file's

    @property
    def config(self) -> Config:
        """The last config that gave pages, with a count for every chapter."""
        assert self._mazes, "no config has given pages yet"
        return self._mazes.config

    def read(self, text: str | None = None, workers: Workers | None = None, progress: Progress = silent) -> None:
        """Takes the config's new text, or else its file's. If that gives no book, the last pages stay to be seen.

        They stay too if `progress` raises, to stop the work.
        """
        before, self._text, self.files = (self._mazes, self._plans, self.unrecorded), text, {}
        self.unrecorded = self._shown.get(hash(text), self.unrecorded)
        try:
            mazes = self.update(load(self.path, self._settings, self.files, text), workers or self._workers, progress)
            self.plan()
        except Exception as error:
            self._mazes, self._plans, self.unrecorded = before
            if not isinstance(error, BookError):
                raise
            self.unread = error.problems
            return
        self.unread = ()
        if (change := mazes.change) and not mazes.config.trial:
            shown = Unrecorded(mazes.config.edition_path, change.before.latest, Edition().followed_by(change.after))
            earlier = [pair for pair in self._shown.items() if pair[0] != hash(text)][-_TEXTS_REMEMBERED:]
            self.unrecorded, self._shown = shown, dict([*earlier, (hash(text), shown)])

    def _edition_file(self, config: Config, fresh: bool) -> EditionFile:
        """The edition file. If another build has recorded other mazes in it, those take the place of the unrecorded."""
        stored, edition = read_edition(config.edition_path)
        if (own := self.unrecorded) and own.follows != edition.latest:
            shown = (one.mazes.latest_records for one in (own, *self._shown.values()))
            if edition.latest_records not in shown:
                self.unrecorded, self._shown = None, {}
        return EditionFile(stored, edition, fresh, self.unrecorded)

    def update(
        self, config: Config, workers: Workers, progress: Progress = silent, fresh: bool = False, strict: bool = False
    ) -> BookMazes:
        """Takes a config that is loaded already. With `strict`, the first maze with a problem raises BadInput."""
        found = self._edition_file(config, fresh)
        config = completed(config, found.known)
        for printing in config.printings:
            with printing.raising_problems():
                check_not_too_long(design_of(printing.book))
        draws = self._mazes.draws if self._mazes else {}
        self._mazes = gather(config, found, draws, workers, progress, self._vet if strict else None)
        self._plans, self._workers = {}, workers
        for stem in self._planners.keys() - {printing.stem for printing in config.printings}:
            del self._planners[stem]
        return self._mazes

    def _vet(self, config: Config, request: Request, mazes: Sequence[tuple[Order, Outcome]]) -> None:
        for printing in config.printings:
            volume = request.volumes.drawn_as[printing.volume]
            own = {order.number - 1: maze for order, maze in mazes if order.recipe.volume == volume}
            if own and (refusals := self._planners[printing.stem].vetted(printing, own)):
                raise BadInput(*printing.problems(refusals))

    def plan(self, printing: int = 0) -> Plan:
        if self._mazes and printing not in self._plans:
            one, seed = self.config.printings[printing], self._mazes.request.seed
            mazes = self._mazes.by_volume[one.volume]
            self._plans[printing] = self._planners[one.stem].plan(one, mazes, seed, self._workers)
        return self._plans[printing]

    def problems(self, printing: int = 0) -> list[Problem]:
        """What is wrong with a printing, but for what only painting a page shows. It fits every maze to its page."""
        if self.unread or not self._mazes:
            return list(self.unread)
        try:
            return self.config.printings[printing].problems(self.plan(printing).refusals)
        except BookError as error:
            return list(error.problems)

    def _problems_of_all(self) -> list[Problem]:
        printings = range(len(self.config.printings) if self._mazes else 1)
        return list(dict.fromkeys(problem for printing in printings for problem in self.problems(printing)))

    def remedies(self) -> list[Problem]:
        """What is wrong with the whole config, with remedies that were tried. That can take seconds."""
        problems = self._problems_of_all()
        if not any(problem.has_proposals for problem in problems):
            return with_what_follows(problems, self.path, self._settings, self._text)
        rereader = of_file(self.path, self._settings, self._text)
        try:
            return self.with_remedies(problems, rereader.read([]), rereader, self._workers)
        except BookError as error:  # a file has changed since it was read
            return list(error.problems)

    def with_remedies(
        self, problems: Sequence[Problem], config: Config, rereader: Rereader, workers: Workers, fresh: bool = False
    ) -> list[Problem]:
        """The problems of a config as it was loaded, with remedies that were tried. The book stays as it is."""
        if not any(problem.has_proposals for problem in problems):
            return list(problems)
        from bookbuilder.pipeline.remedies.rehearsal import Rehearsal
        from bookbuilder.pipeline.remedies.wording import with_remedies

        planners = {stem: copy(planner) for stem, planner in self._planners.items()}
        draws = self._mazes.draws if self._mazes else {}
        rehearsal = Rehearsal(config, rereader, self._edition_file(config, fresh), workers, draws, planners)
        return with_remedies(problems, rehearsal, rereader)

    def pages(self, printing: int = 0) -> list[Page]:
        """The pages in reading order, and then those of a separate answer key. A problem may leave none."""
        try:
            return self.plan(printing).outline if self._mazes else []
        except BookError:
            return []

    def page(self, index: int, printing: int = 0) -> tuple[Sheet | None, list[Problem]]:
        """One page as marks, unless it cannot be painted; and the problems of that page."""
        if not (pages := self.pages(printing)):
            return None, self.problems(printing)
        refusals = self.plan(printing).refusals_on([pages[index]])
        return self.painted(lambda plan: in_one_document(plan).sheets[index], printing, refusals)

    def painted(
        self, paint: Callable[[Plan], Sheet], printing: int = 0, refusals: Sequence[Refusal] = ()
    ) -> tuple[Sheet | None, list[Problem]]:
        """A sheet such as the cover, unless it cannot be painted; and its problems, after those of `refusals`."""
        one = self.config.printings[printing]
        try:
            return paint(self.plan(printing)), one.problems(refusals)
        except Refusal as refusal:
            return None, one.problems([*refusals, *refusal.all])
