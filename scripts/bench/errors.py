"""How a benchmark ends when something is wrong that its user can mend."""

import sys
from collections.abc import Callable

from companion.support.errors import UserError


def run(task: Callable[[], None]) -> int:
    """Run the task and return an exit status. A UserError is printed as one line."""
    try:
        task()
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
