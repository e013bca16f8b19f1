from rules.errors import Refusal


class Overtaken(Refusal):
    """The Series moved on before a request arrived: the prompt was already answered, or the Series had ended."""
