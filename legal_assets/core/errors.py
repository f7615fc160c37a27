"""Failures whose message is written for the user."""


class LegalAssetsError(Exception):
    """The message names the cause and, where there is one, the remedy."""


class InputError(LegalAssetsError):
    """One input cannot be read. The message gives the cause; the caller adds the file's name."""


class UsageError(LegalAssetsError):
    """An argument or setting is wrong."""


class NotFoundError(LegalAssetsError):
    """What was asked for by id or name is not held."""


class UnavailableError(LegalAssetsError):
    """A model, index or service cannot be reached. Nothing is wrong with the input."""
