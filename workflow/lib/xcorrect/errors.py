"""Errors whose message is meant for the user, and is shown without a traceback."""


class XcorrectError(Exception):
    """Base of all errors that name their own cause."""


class InputError(XcorrectError):
    """A file, table or setting cannot be used as given."""


class CalculationError(XcorrectError):
    """A program ran, but its result cannot be trusted."""


class MachineError(XcorrectError):
    """The fault is the machine's, so it is never stored as a compound's."""


class MissingProgramError(MachineError):
    """A program is not installed."""
