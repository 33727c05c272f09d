"""How a rule's script ends on an error that is meant for the user."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from xcorrect.errors import XcorrectError
from xcorrect.files import write_atomically


@contextmanager
def logged(log: str) -> Iterator[None]:
    """The message goes to the log and the terminal, without a traceback."""
    write_atomically(log, "")
    try:
        yield
    except XcorrectError as error:
        write_atomically(log, f"{error}\n")
        sys.exit(str(error))
