"""The registers that a library holds."""

from glossator.errors import NotFoundError
from glossator.library import register, removal, sources
from glossator.library.library import Library
from glossator.library.register import Register
from glossator.registers import cells, vbpl


def list_registers(library: Library) -> list[Register]:
    with library.transaction() as connection:
        return register.registers(connection)


def remove_register(library: Library, name: str, *, texts: bool = False) -> tuple[int, int]:
    """Take out a register's rows, and if asked the texts that came only with it. Returns how many of each went."""
    name = cells.words(name)
    with library.transaction(write=True) as connection:
        rows = register.remove(connection, name)
        removed = removal.remove_labelled(connection, sources.VBPL) if texts and name == vbpl.NAME else 0
    if not (rows or removed):
        raise NotFoundError(f"no register is called {name}; `glossator import list` gives their names")
    return rows, removed
