# ruff: noqa
# fmt: off
from bookbuilder.base.files import OwnFile as OwnFile  # MOVED
