"""`bookbuilder studio`: opens the studio in the browser, or puts its icon on the desktop."""

import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from bookbuilder.base import files
from bookbuilder.base.errors import BadInput
from bookbuilder.cli.console import Console
from bookbuilder.config.load import config_bytes
from bookbuilder.studio import server
from bookbuilder.studio.shelf import id_of

USUAL_FOLDER = "Maze Books"  # in the user's home


def _folder_and_book(typed: Path | None) -> tuple[Path, str]:
    """The folder to serve, and the id of the book to open if one was named."""
    path = typed or Path.home() / USUAL_FOLDER
    if not path.exists() and (named := Path(f"{path}.yaml")).is_file():
        path = named
    if path.is_dir() or not (path.exists() or files.is_config_name(path)):
        return path.resolve(), ""
    config_bytes(path)  # it says what is wrong with one that is missing
    if not files.is_config_name(path):
        raise BadInput.at(path, "the studio opens a folder, or a config whose name ends in .yaml", "Rename this file.")
    return path.parent.resolve(), id_of(path)


def run_studio(typed: Path | None, port: int, no_browser: bool) -> None:
    (folder, book), console = _folder_and_book(typed), Console()

    def show(entrance: server.Entrance, news: str) -> None:
        console.say(f"{news}\n  {entrance.address(entrance.code, book)}")
        if not no_browser:  # in a thread, since some browsers hold on until they are closed
            Thread(target=webbrowser.open, args=[entrance.address(entrance.single_code, book)]).start()

    if entrance := server.running(folder):
        show(entrance, f"The studio is already running for {folder}. This address opens it:")
        return
    news = f"The studio is running for {folder}. To stop it, choose Quit on its page, or press Ctrl-C here."
    with suppress(KeyboardInterrupt):
        server.serve(folder, port, lambda one: show(one, f"{news}\nThis address opens it:"))


def add_shortcut(typed: Path | None) -> None:
    from bookbuilder.studio.shortcut import make_shortcut

    _folder_and_book(typed)
    Console().say(f"The studio's icon is on your desktop: {make_shortcut(typed and typed.resolve())}")
