"""The commands and their options. Each imports what it needs when it runs, so that help is quick."""

import os
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click

from bookbuilder.base.errors import BookError
from bookbuilder.base.words import whole
from bookbuilder.base.workers import collect_seldom, default_jobs
from bookbuilder.cli.console import Console, blaming, keep_every_letter
from bookbuilder.version import __version__

F = TypeVar("F", bound=Callable[..., Any])
_PATH = click.Path(path_type=Path, readable=False)
_MOST_JOBS = 61  # Windows allows no more


class _BuildsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "-h", "--help", "--version"):
            meant = get_close_matches(args[0], [*self.commands, "help"], n=1, cutoff=0.8)
            if args[0] == "help":
                args = [*args[1:], "--help"]
            elif meant and "." not in args[0] and not any(map(os.path.exists, (args[0], f"{args[0]}.yaml"))):
                ctx.fail(f"There is no command or config {args[0]}. Did you mean {meant[0]}?")
            else:
                args = ["build", *args]
        return super().parse_args(ctx, args or ["--help"])


@click.group(
    cls=_BuildsByDefault,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    subcommand_metavar="CONFIG... | COMMAND ...",
)
@click.version_option(__version__, message="bookbuilder %(version)s")
def bookbuilder() -> None:
    """Turns a config, which is a text file in YAML, into a print-ready maze book.

    \b
    Examples:
      bookbuilder studio                     make books by clicking, in the browser
      bookbuilder quick scene=farm           one maze now, with no config
      bookbuilder new mybook                 write mybook.yaml to start from
      bookbuilder new mybook --ages 4-8      write a whole book for those ages
      bookbuilder mybook.yaml                build output/mybook.pdf
      bookbuilder mybook.yaml --watch        build again at every save
      bookbuilder mybook.yaml --set trim=a4  try another value for a key
      bookbuilder books -o print             build a folder of configs into print
      bookbuilder check mybook.yaml          look for faults before you print

    For a command's own options, put --help after it: `bookbuilder build --help`.

    Exit status: 0 done, 1 a check failed or a file could not be written, 2 bad input.
    """


def _count_of_jobs(_context: click.Context, _option: click.Parameter, typed: str | None) -> int:
    with blaming(f"--jobs {typed}"):
        return default_jobs() if typed is None else whole(1, _MOST_JOBS)(typed)


_configs = click.argument("configs", nargs=-1, required=True, type=_PATH, metavar="CONFIG...")
_quiet = click.option("-q", "--quiet", is_flag=True, help="Show only problems and notes.")
_jobs = click.option(
    "-j",
    "--jobs",
    callback=_count_of_jobs,
    metavar="N",
    help="How many of the computer's cores to use. It changes only the speed.  [default: all, up to 16]",
)
_set = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Try another value without changing the config: printer=lulu, answers.per_page=6, chapters.2.count=5.",
)
_output = click.option(
    "-o",
    "--output",
    "folder",
    type=_PATH,
    default="output",
    metavar="FOLDER",
    help="The folder for the finished files.",
)


def _shared_options(command: F) -> F:
    return _output(_set(_jobs(_quiet(command))))


@bookbuilder.command()
@_configs
@_shared_options
@click.option(
    "--fresh",
    is_flag=True,
    help="Start the record of the book's mazes (NAME.edition.json) over, and keep a copy of the old one. "
    "For other mazes, also change the seed.",
)
@click.option("--watch", is_flag=True, help="Build again whenever a config or one of its files is saved.")
def build(watch: bool, **options: Any) -> int:
    """Make each book's PDFs. The word build can be left out.

    A CONFIG is a .yaml file that describes a book, or a folder of them.
    """
    from bookbuilder.cli.running import Runner
    from bookbuilder.pipeline.build import pdfs

    run = Runner(pdfs, **options)
    return run.watch() if watch else run.once()


@bookbuilder.command()
@click.argument("keys", nargs=-1, metavar="[KEY=VALUE]...")
@_output
@_jobs
@_quiet
def quick(**options: Any) -> int:
    """Make a new worksheet and its answers, with no config.

    A KEY is any that a config can have, for a chapter or a book. Earlier sheets are never written over.

    \b
    Examples:
      bookbuilder quick
      bookbuilder quick difficulty=easy scene=farm count=5
      bookbuilder quick "title=For Maya" shape=unicorn paper=color trim=a4
      bookbuilder quick "shape=[cat, heart]" style.paths=roads
    """
    from bookbuilder.cli.running import run_quick

    return run_quick(**options)


@bookbuilder.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@click.option(
    "--subject", metavar="SCENE", help="What it is about: `bookbuilder list scenes` shows them.  [default: none]"
)
@click.option("--ages", metavar="AGES", help="Who it is for: 2-4, 6, 9+ and so on, adults or seniors.  [default: 4-8]")
@click.option("--mazes", metavar="N", help="How many mazes, from 10 to 200.  [default: 50]")
@click.option(
    "--from",
    "example",
    metavar="EXAMPLE",
    help="An example to copy: `bookbuilder list examples` shows them. Or phrases, for a file to translate.",
)
def new(name: tuple[str, ...], example: str | None, **options: str | None) -> None:
    """Write NAME.yaml, the config of a book of your own.

    With any of --subject, --ages and --mazes, it is a whole book that needs only your name. With no option, it is a
    copy of the example kids.

    \b
    Examples:
      bookbuilder new dinos --subject dinosaurs --ages 4-8 --mazes 60
      bookbuilder new evening --ages adults
      bookbuilder new class --from classroom
    """
    from bookbuilder.cli.starter import write_composed, write_phrases, write_starter

    typed, answers = " ".join(name), {option: value for option, value in options.items() if value is not None}
    if answers and example is not None:
        option = f"--{next(iter(answers))}"
        raise click.UsageError(f"--from copies an example as it is, so it takes no {option}. Leave out one of the two.")
    if answers:
        Console().say(write_composed(typed, answers))
    elif str(example).lower() == "phrases":
        Console().say(write_phrases(typed))
    else:
        Console().say(write_starter(typed, "kids" if example is None else example))


@bookbuilder.command()
@click.argument("path", required=False, type=_PATH, metavar="[FOLDER|CONFIG]")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, metavar="N", help="If it is busy, a free one is taken."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--shortcut", is_flag=True, help="Put an icon for the studio on the desktop, and do not open it.")
def studio(path: Path | None, port: int, no_browser: bool, shortcut: bool) -> None:
    """See your books in the browser, and click to change them.

    The studio runs on this computer, and needs no internet. It keeps its books in FOLDER, or in Maze Books in your
    home folder. Name a CONFIG to open that book.
    """
    from bookbuilder.cli.studio import add_shortcut, run_studio

    if shortcut:
        add_shortcut(path)
    else:
        run_studio(path, port, no_browser)


@bookbuilder.command()
@_configs
@_shared_options
def preview(**options: Any) -> int:
    """Make PNG pictures of the pages, cover and difficulty."""
    from bookbuilder.cli.running import Runner
    from bookbuilder.pipeline.preview import previews

    return Runner(previews, records=False, **options).once()


@bookbuilder.command()
@_configs
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["json", "svg", "png", "listing"], case_sensitive=False),
    required=True,
    help="svg or png: a picture of each maze and answer. listing: pictures for a shop. json: data for a program.",
)
@click.option("--clear", is_flag=True, help="For svg and png: no white paper, and no ground under a scene.")
@click.option("--no-markers", is_flag=True, help="For svg and png: no arrows or pictures at the ends.")
@_shared_options
def export(file_format: str, clear: bool, no_markers: bool, **options: Any) -> int:
    """Write the mazes on their own, or pictures for a shop."""
    if file_format not in ("svg", "png") and (clear or no_markers):
        raise click.UsageError(f"{'--clear' if clear else '--no-markers'} is for --format svg or png.")
    from bookbuilder.cli.running import Runner
    from bookbuilder.paint.layers import LayerOptions
    from bookbuilder.pipeline.export import exporter

    return Runner(exporter(file_format, LayerOptions(not clear, not no_markers)), **options).once()


@bookbuilder.command()
@click.argument("paths", nargs=-1, required=True, type=_PATH, metavar="PDF|CONFIG...")
@click.option(
    "--printer",
    metavar="NAME",
    help="Whose rules to apply: `bookbuilder list printers` shows them.  [default: the book's, or home]",
)
@click.option(
    "--book", type=_PATH, metavar="CONFIG", help="The config that the PDF was built from, to check its mazes too."
)
@_shared_options
def check(**options: Any) -> int:
    """Look for faults in finished PDFs, before you print.

    Any PDF is held against a printer's rules for size, margins, fonts and color. Name a config, and all the PDFs
    that it built are checked, with every maze and answer as it will print.

    \b
    Examples:
      bookbuilder check mybook.yaml
      bookbuilder check any.pdf --printer kdp
      bookbuilder check edited.pdf --book mybook.yaml
    """
    from bookbuilder.cli.checking import run_checks

    return run_checks(**options)


@bookbuilder.command("list")
@click.argument("topic", required=False)
@click.argument("source", required=False, metavar="[LANGUAGE|FILE]")
def list_(topic: str | None, source: str | None) -> None:
    """Show what a config can choose from.

    TOPIC is algorithms, grids, shapes, scenes, views, materials, puzzles, emoji, pictures, themes, fonts, languages,
    phrases, printers, trims or examples.

    \b
    To proofread a translation beside the English:
      bookbuilder list phrases de
      bookbuilder list phrases mybook.yaml
    """
    if source and str(topic).lower() not in ("phrases", "phrase"):
        raise click.UsageError(f"Only the phrases are listed for a language or a file: list phrases {source}")
    from bookbuilder.cli.topics import beside_english, rows

    Console().table(list(beside_english(source)) if source else rows(topic))


def run(args: list[str] | None) -> int:
    """Runs a command, and returns its exit status."""
    keep_every_letter()
    collect_seldom()
    try:
        return int(bookbuilder.main(args, prog_name="bookbuilder", standalone_mode=False) or 0)
    except BookError as error:
        Console().complain(error)
        return error.status
    except click.ClickException as error:
        message = error.format_message().replace("\n\t", " ")  # click gives each choice a line
        Console().complain(f"bookbuilder: {message}\n  `bookbuilder --help` shows how to use it.")
        return 2
    except click.Abort:
        raise KeyboardInterrupt from None
