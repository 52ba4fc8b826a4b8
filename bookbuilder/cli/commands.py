"""The commands and their options. Each imports what it needs when it runs, so that help is quick."""

import io
import os
import sys
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click

from bookbuilder.base.errors import BookError
from bookbuilder.base.workers import collect_seldom
from bookbuilder.cli.console import Console
from bookbuilder.version import __version__

F = TypeVar("F", bound=Callable[..., Any])
_PATH = click.Path(path_type=Path, readable=False)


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
    context_settings={"help_option_names": ["-h", "--help"]},
    subcommand_metavar="CONFIG... | COMMAND ...",
)
@click.version_option(__version__, message="bookbuilder %(version)s")
def bookbuilder() -> None:
    """Turns a YAML file into a print-ready maze book.

    \b
    Examples:
      bookbuilder quick scene=farm           one maze now, with no config
      bookbuilder new mybook                 write mybook.yaml to start from
      bookbuilder mybook.yaml                build output/mybook.pdf
      bookbuilder mybook.yaml --watch        build again at every save
      bookbuilder mybook.yaml --set trim=a4  try another value for a key
      bookbuilder books -o print --jobs 2    build a folder of configs into print
      bookbuilder check mybook.yaml          prove the finished PDFs

    A build also takes --fresh and -q: see `bookbuilder build --help`.

    Exit status: 0 done, 1 a check failed or a file could not be written, 2 bad input.
    """


_quiet = click.option("-q", "--quiet", is_flag=True, help="Print only problems.")
_jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1, 61), metavar="N", help="Processes to use.  [default: one a core]"
)
_set = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a key, as a trial: printer=lulu, answers.per_page=6, chapters.2.count=5.",
)
_output = click.option(
    "-o", "--output", type=_PATH, default="output", show_default=True, metavar="DIR", help="The output folder."
)


def _shared_options(command: F) -> F:
    return _output(_set(_jobs(_quiet(command))))


_configs = click.argument("configs", nargs=-1, required=True, type=_PATH, metavar="CONFIG...")


@bookbuilder.command()
@_configs
@_shared_options
@click.option(
    "--fresh",
    is_flag=True,
    help="Start the edition file over, after a numbered backup. The same seed still gives the same mazes.",
)
@click.option("--watch", is_flag=True, help="Build again whenever a config or one of its files is saved.")
def build(watch: bool, fresh: bool, **options: Any) -> int:
    """Build each book. This is the default command.

    A CONFIG is a YAML file or a folder of them.
    """
    from bookbuilder.cli.running import Runner
    from bookbuilder.pipeline.books import pdfs

    run = Runner(pdfs, fresh=fresh, **options)
    return run.watch() if watch else run.once()


@bookbuilder.command()
@click.argument("keys", nargs=-1, metavar="[KEY=VALUE]...")
@_output
@_jobs
@_quiet
def quick(**options: Any) -> int:
    """Write a new worksheet and its key, with no config.

    A KEY is any that a chapter or a book has. Earlier sheets are never written over.

    \b
    Examples:
      bookbuilder quick
      bookbuilder quick difficulty=easy scene=farm count=5
      bookbuilder quick "title=For Maya" shape=unicorn paper=color trim=a4
      bookbuilder quick "shape=[cat, heart]" style.paths=roads
    """
    from bookbuilder.cli.quick import run_quick

    return run_quick(**options)


@bookbuilder.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@click.option(
    "--from",
    "example",
    default="kids",
    show_default=True,
    metavar="EXAMPLE",
    help="One of `bookbuilder list examples`; or phrases, for a file of them to translate.",
)
def new(name: tuple[str, ...], example: str) -> int:
    """Write NAME.yaml, a starter with a seed of its own."""
    from bookbuilder.base.bundled import class_list_of
    from bookbuilder.cli.starter import write_phrases, write_starter

    if example.lower() == "phrases":
        path = write_phrases(" ".join(name))
        Console().say(f"Wrote {path}. Fill it in with any text editor, then put this in your config: text: {path.name}")
        return 0
    path = write_starter(" ".join(name), example)
    typed = f'"{path}"' if " " in str(path) else path
    class_list = class_list_of(path.read_text(encoding="utf-8"))
    to_do = f"Put your class in {path.with_name(class_list.name)}" if class_list else "Put in your title and name"
    Console().say(f"Wrote {path}. {to_do} with any text editor, then run: bookbuilder {typed}")
    return 0


@bookbuilder.command()
@_configs
@_shared_options
def preview(**options: Any) -> int:
    """Picture the pages, the cover and the difficulty, as PNG."""
    from bookbuilder.cli.running import Runner
    from bookbuilder.pipeline.preview import previews

    return Runner(previews, records=False, **options).once()


@bookbuilder.command()
@_configs
@click.option(
    "--format", "kind", type=click.Choice(["json", "svg", "png", "listing"], case_sensitive=False), required=True
)
@click.option("--clear", is_flag=True, help="For svg and png: no white paper, and no ground under a scene.")
@click.option("--no-markers", is_flag=True, help="For svg and png: no arrows or pictures at the ends.")
@_shared_options
def export(kind: str, clear: bool, no_markers: bool, **options: Any) -> int:
    """Write the mazes as JSON, SVG or PNG, or pictures for a shop's listing."""
    if kind not in ("svg", "png") and (clear or no_markers):
        raise click.UsageError(f"{'--clear' if clear else '--no-markers'} is for --format svg or png.")
    from bookbuilder.cli.running import Runner
    from bookbuilder.paint.maze.alone import Trimmings
    from bookbuilder.pipeline.export import exporter

    return Runner(exporter(kind, Trimmings(not clear, not no_markers)), **options).once()


@bookbuilder.command()
@click.argument("paths", nargs=-1, required=True, type=_PATH, metavar="PDF|CONFIG...")
@click.option("--printer", metavar="NAME", help="Whose rules to apply.  [default: the book's, or home]")
@click.option("--book", type=_PATH, metavar="CONFIG", help="The PDF's config, to prove its mazes in ink too.")
@_shared_options
def check(**options: Any) -> int:
    """Preflight a PDF, or preflight and prove all that a config built.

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
@click.option("--language", metavar="LANGUAGE", help="For phrases: the translation to show beside the English.")
def list_(topic: str | None, source: str | None, language: str | None) -> int:
    """Show what a config can choose from.

    TOPIC is algorithms, grids, shapes, scenes, puzzles, emoji, pictures, themes, languages, phrases, printers, trims
    or examples.

    \b
    To proofread a translation beside the English:
      bookbuilder list phrases de
      bookbuilder list phrases mybook.yaml
    """
    if source := source or language:
        from bookbuilder.cli.phrases import beside_english

        if str(topic).lower() not in ("phrases", "phrase"):
            raise click.UsageError(f"Only the phrases are listed for a language or a file: list phrases {source}")
        Console().table(list(beside_english(source)))
    else:
        from bookbuilder.cli.topics import rows

        Console().table(rows(topic))
    return 0


def run(args: list[str] | None) -> int:
    """The exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console cannot show every title
    collect_seldom()
    try:
        return int(bookbuilder.main(args, prog_name="bookbuilder", standalone_mode=False))
    except BookError as error:
        Console().complain(error)
        return error.status
    except click.ClickException as error:
        Console().complain(f"bookbuilder: {error.format_message()}\n  `bookbuilder --help` shows how to use it.")
        return 2
    except click.Abort:
        raise KeyboardInterrupt from None
