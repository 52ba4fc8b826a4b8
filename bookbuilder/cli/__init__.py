"""The command line. Nothing outside this package prints. It imports next to nothing before it is ready for Ctrl-C."""

import os
import signal
import sys

# Libraries' work at their import that we have no use for: numpy's threads would spin on the workers' cores, and
# pydantic would search every installed package for plug-ins.
_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "PYDANTIC_DISABLE_PLUGINS": "1"}


class _Stop:
    """The first signal raises KeyboardInterrupt. Later ones are ignored, so that the clearing up is finished."""

    def __init__(self) -> None:
        self.asked = False

    def __call__(self, _number: int, _frame: object) -> None:
        if not self.asked:
            self.asked = True
            raise KeyboardInterrupt

    def ask_again(self, lost: "sys.UnraisableHookArgs") -> None:
        """Repeats an interrupt that was lost: Python prints and drops what is raised in a finalizer or callback."""
        if not self.asked:
            sys.__unraisablehook__(lost)
        elif lost.exc_type is KeyboardInterrupt:
            import _thread
            import threading

            self.asked = False
            timer = threading.Timer(0.01, _thread.interrupt_main)
            timer.daemon = True
            timer.start()


def main(args: list[str] | None = None) -> None:
    """Runs a command, and exits. With no `args` it takes those of the process, which is then its own to set up."""
    stop = _Stop()
    try:
        if args is None:
            sys.unraisablehook = stop.ask_again
            signal.signal(signal.SIGINT, stop)
            os.environ.update(_SETTINGS)
            from bookbuilder.base.files import STOPS

            for number in STOPS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, stop)
        from bookbuilder.cli.commands import run

        status = run(args)
        stop.asked = True  # it is too late to stop
    except BaseException as error:  # a library may have turned the interrupt into an error of its own
        if not stop.asked and not isinstance(error, KeyboardInterrupt):
            raise
        print("Stopped. No file was left half written.", file=sys.stderr, flush=True)
        status = 130
    if args is None:
        import gc

        signal.signal(signal.SIGINT, signal.SIG_IGN)
        gc.freeze()  # or Python would look through it all for garbage on the way out
    sys.exit(status)
