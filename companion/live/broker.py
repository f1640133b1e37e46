"""Gets a listening socket for a box that has given up the network, when somebody asks for the screens.

The broker is a process of its own, which can listen but never call out. It has no socket until it is asked for one.
"""

import os
import socket
import threading
from multiprocessing.reduction import recv_handle, send_handle

from companion.devices.screen.address import Address, listen
from companion.live.process import give_up_calling_out
from companion.support.workers import Child, parent

PATIENCE = 10.0  # seconds


class Broker:
    """It must be made before the network is given up, since children inherit that."""

    def __init__(self) -> None:
        self._child = Child(__name__)
        self._asking = threading.Lock()

    def listen(self, address: Address) -> socket.socket:
        with self._asking:
            self._child.connection.send(address)
            try:
                error = self._child.wait_for_work(PATIENCE)
            except OSError:
                self._child.kill()  # or a late answer would be taken for the next one's
                raise
            if error:
                raise error
            return socket.socket(fileno=recv_handle(self._child.connection))

    def close(self) -> None:
        self._child.kill()


def main() -> None:
    with parent() as connection:
        give_up_calling_out()
        while True:
            address = connection.recv()
            try:
                listener = listen(address)
            except OSError as error:
                connection.send(error)
                continue
            with listener:
                connection.send(None)
                send_handle(connection, listener.fileno(), os.getppid())


if __name__ == "__main__":
    main()
