"""The one kind of error that ends a command with a message and no traceback."""


class UserError(Exception):
    """The input or the call is wrong. The message names the cause."""
