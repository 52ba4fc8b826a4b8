# Edition files name the release that drew each maze. Raise it whenever a seed gives other mazes.
__version__ = "0.1.0"
