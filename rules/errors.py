class Refusal(Exception):
    """A request that cannot be met. The message is for the person who made it, and names the cause."""


class IllegalDecision(Refusal):
    """An answer that the prompt does not allow."""


class NotYourTurn(Refusal):
    """An answer from a seat that has not been asked."""
