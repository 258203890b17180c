"""The `nqueens-fast` command."""

import importlib
import importlib.util

from _fastcore import command

app = command.application("Count, list and show N-Queens solutions.")
app.callback()(lambda: None)
for _part in ("counting", "boards", "bench"):
    if importlib.util.find_spec(f"{__name__}.{_part}"):
        for _name, _function in importlib.import_module(f"{__name__}.{_part}").COMMANDS.items():
            app.command(_name)(_function)


def main() -> None:
    command.run(app, "nqueens-fast")
