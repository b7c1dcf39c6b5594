"""Prints blobs as they come, move and go. Needs nothing but Python.

python3 docs/examples/osc_receiver.py 9000
blobscope demo --osc 127.0.0.1:9000
"""

import socket
import struct
import sys
from collections.abc import Iterator

Argument = int | float | str


def read_text(data: bytes) -> tuple[str, bytes]:
    """The text at the start, and what follows its padding."""
    length = data.index(0)
    return data[:length].decode(errors="replace"), data[length // 4 * 4 + 4 :]


def read_messages(bundle: bytes) -> Iterator[tuple[str, list[Argument]]]:
    """Each packet from blobscope is one bundle, whose messages hold the types i, f and s."""
    rest = bundle[16:]
    while rest:
        end = 4 + int.from_bytes(rest[:4], "big")
        address, data = read_text(rest[4:end])
        types, data = read_text(data)
        arguments: list[Argument] = []
        for kind in types[1:]:
            if kind == "s":
                value, data = read_text(data)
            else:
                value, data = struct.unpack(">" + kind, data[:4])[0], data[4:]
            arguments.append(value)
        yield address, arguments
        rest = rest[end:]


def main(port: int) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", port))
        print("listening on port", receiver.getsockname()[1], flush=True)
        while True:
            for message in read_messages(receiver.recv(1472)):
                match message:
                    case "/blobscope/enter", [blob]:
                        print(f"blob {blob} came")
                    case "/blobscope/blob", [blob, x, y, *_]:
                        print(f"blob {blob} is at {x:.3f} {y:.3f}")
                    case "/blobscope/leave", [blob]:
                        print(f"blob {blob} went")
                    case "/blobscope/zone/enter", [zone, blob]:
                        print(f"blob {blob} entered {zone}")
            sys.stdout.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
