"""Giving up the network. The unit cannot do it for us, since only the settings say whether the screen is on."""

import errno
import socket

from companion.support.errors import UserError


def give_up_network() -> None:
    """From now on the kernel gives this process, its threads and its children only Unix sockets. It is for good."""
    try:
        import pyseccomp as seccomp  # here, because the import itself fails without libseccomp

        rules = seccomp.SyscallFilter(seccomp.ALLOW)
        rules.set_attr(seccomp.Attr.CTL_TSYNC, 1)  # threads that already exist, too
        rules.add_rule(seccomp.ERRNO(errno.EAFNOSUPPORT), "socket", seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "io_uring_setup")  # a ring makes sockets without that call
        rules.load()
    except (OSError, RuntimeError) as error:
        raise UserError(f"the network cannot be shut off, which needs libseccomp: {error}") from error
