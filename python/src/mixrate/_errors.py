"""The exceptions of the package."""


class MixrateError(Exception):
    """mixrate gave no answer."""


class InputError(MixrateError, ValueError):
    """The input was refused. The message names the cause."""


class JavaError(MixrateError, RuntimeError):
    """Java is missing, or its process ended."""
