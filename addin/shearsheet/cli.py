"""The `shearsheet` command. Each subcommand's module is imported only when it runs."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from shearsheet import __version__
from shearsheet.errors import InputError, how_to_install

# Each module has `configure(parser)` and `run(options) -> exit status`.
COMMANDS = {
    "workbook": ("shearsheet_workbook.commands.workbook", "write a calculation workbook"),
    "add": ("shearsheet_workbook.commands.add", "put the functions into a workbook of your own"),
    "check": ("shearsheet_workbook.commands.check", "recompute and check filled workbooks"),
    "predict": ("shearsheet.tables.members.predict_command", "add the mean, bounds and flags to a table"),
    "train": ("shearsheet_trainer.commands.train", "fit a model to a table of tests, or adjust one to a few"),
    "study": ("shearsheet_trainer.commands.study", "compare learners, features and codes on a table of tests"),
    "model": ("shearsheet.members.model_command", "show or change the models in use"),
    "addin": ("shearsheet.excel.command", "set up the xlwings add-in for Windows Excel"),
}
COLLECT_AFTER = 200_000  # new objects
_TRAIN_EXTRA = {"catboost", "joblib", "lightgbm", "matplotlib", "scipy", "sklearn", "threadpoolctl", "xgboost"}


def _run(arguments: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="shearsheet",
        description="Shear capacity of UHPC beams and headed studs.",
        epilog="Exit status: 0 fine, 1 a check found something, 2 input unusable.",
    )
    parser.add_argument("--version", action="version", version=f"shearsheet {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary, add_help=False)
    chosen, rest = parser.parse_known_args(arguments)
    module_name, summary = COMMANDS[chosen.command]
    module = import_module(module_name)
    command = argparse.ArgumentParser(
        prog=f"shearsheet {chosen.command}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    module.configure(command)
    return int(module.run(command.parse_intermixed_args(rest)))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # Windows pipes cannot encode Greek symbols
    # Definitions are hundreds of thousands of small objects that all stay alive, so frequent collection finds nothing.
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)
    try:
        return _run(arguments)
    except (InputError, OSError) as error:
        reason = str(error)
    except ModuleNotFoundError as error:
        if str(error.name).split(".")[0] not in _TRAIN_EXTRA:
            raise
        reason = f"this command needs {error.name}. {how_to_install('train')}"
    except KeyboardInterrupt:
        print("shearsheet: interrupted.", file=sys.stderr)
        return 130
    print(f"shearsheet: {reason}", file=sys.stderr)
    return 2
