SUMMARY = HOW_TO_MOVE = ""


def add_options(parser: object) -> None: ...


def add_commands(add: object) -> None: ...
