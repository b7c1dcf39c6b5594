"""Drives the real window under Xvfb with xdotool. It finds controls by the landmarks that the window publishes."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

from conftest import wait_for


@contextlib.contextmanager
def virtual_display(size):
    """The name of a new X display."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as answer:
                yield ":" + answer.readline().strip()
        finally:
            server.terminate()


def xdotool(*args):
    return subprocess.run(["xdotool", *map(str, args)], check=True, capture_output=True, text=True).stdout


def press(chord):
    """Lets go of the modifiers last, as a hand does."""
    *modifiers, key = chord.split("+")
    held = "+".join(modifiers)
    xdotool("keydown", held, "key", key, "keyup", held) if held else xdotool("key", key)


class Window:
    """With no window manager it lies at the screen's corner, so its coordinates are the screen's."""

    def __init__(self, process, landmarks):
        self.process = process
        self.file = Path(landmarks)

    def frame(self):
        assert self.process.poll() is None, "the window has closed"
        return json.loads(self.file.read_text()) if self.file.exists() else {"landmarks": {}}

    def get(self, name):
        return (self.frame()["landmarks"] or {}).get(name)

    def find(self, name):
        return wait_for(lambda: self.get(name))

    def text(self, name):
        return self.find(name)["text"]

    def number(self, name):
        return float(self.text(name).split()[0].rstrip("%").replace(",", ""))

    def wait_text(self, name, part):
        wait_for(lambda: part in self.text(name))

    def settle(self):
        """Events arrive in order, so once a nudge of the pointer shows, all before it has had its effect."""
        x, y = (int(field.split(":")[1]) for field in xdotool("getmouselocation").split()[:2])
        xdotool("mousemove", x ^ 1, y)
        wait_for(lambda: (frame := self.frame()).get("settled") and frame["mouse"] == [x ^ 1, y])

    def place(self, name, x=0.5, y=0.5):
        """The place at these fractions of a control, scrolled into view."""
        wait_for(lambda: self.find(name)["enabled"])
        while not (control := self.find(name))["visible"]:
            left, top, _, bottom = self.find("sidebar")["box"]
            xdotool("mousemove", int(left + 20), int(top + bottom) // 2, "click", 4 if control["box"][1] < top else 5)
            self.settle()
        left, top, right, bottom = control["box"]
        return round(left + x * (right - left)), round(top + y * (bottom - top))

    def hover(self, name, x=0.5, y=0.5):
        xdotool("mousemove", *self.place(name, x, y))
        self.settle()

    def click(self, name, x=0.5, y=0.5, button=1):
        xdotool("mousemove", *self.place(name, x, y), "click", button)
        self.settle()

    def drag(self, name, start, end):
        first, last = self.place(name, *start), self.place(name, *end)
        xdotool("mousemove", *first, "mousedown", 1, "mousemove", *last, "mouseup", 1)
        self.settle()

    def choose(self, name, entry):
        self.click(name)
        self.click(f"{name}.{entry}")

    def key(self, *keys):
        for key in keys:
            press(key)
            self.settle()

    def type(self, text):
        """Into the field that has the keyboard, then Enter."""
        wait_for(lambda: self.frame()["typing"])
        press("ctrl+a")
        xdotool("type", "--delay", 1, "--", text)
        self.key("Return")

    def enter(self, name, text):
        self.click(name)
        self.type(text)

    def wait_for_picture(self):
        wait_for(lambda: self.get("picture"), 300)  # the first run builds the kernels
        self.hover("title")

    def close(self, status=0):
        press("ctrl+q")
        assert self.process.wait(60) == status
