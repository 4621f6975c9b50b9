"""The one error that is meant for the user's eyes."""


class UserError(Exception):
    """Something that the user can put right. Commands and pages show the message, with no traceback."""
