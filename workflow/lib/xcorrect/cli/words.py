"""Commands that are chosen by a word. Each is a module with `main(arguments) -> int`, imported on use."""

import argparse
import importlib
import sys
from collections.abc import Mapping, Sequence


def dispatch(
    parser: argparse.ArgumentParser, package: str, words: Mapping[str, str], arguments: Sequence[str]
) -> int:
    """Runs the module of `package` that the first argument names. `words` says what each does."""
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in words.items():
        commands.add_parser(name, help=summary)
    command = parser.parse_args(arguments[:1]).command
    return int(importlib.import_module(f"{package}.{command}").main(list(arguments[1:])))


def note(message: str) -> None:
    print(message, file=sys.stderr)
