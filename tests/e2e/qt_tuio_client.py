"""Prints, a line each, the touches that Qt's own TUIO plugin makes of what arrives on a port."""

import json
import os
import sys

from PyQt5.QtGui import QGuiApplication, QTouchEvent, QWindow


class TouchPrinter(QWindow):
    def event(self, event):
        if not isinstance(event, QTouchEvent):
            return super().event(event)
        touches = [(p.id(), int(p.state()), p.normalizedPos().x(), p.normalizedPos().y()) for p in event.touchPoints()]
        print(json.dumps(touches), flush=True)
        event.accept()
        return True


os.environ["QT_TUIOTOUCH_DELIVER_WITHOUT_FOCUS"] = "1"
application = QGuiApplication(["client", "-platform", "offscreen", "-plugin", f"TuioTouch:udp={sys.argv[1]}"])
window = TouchPrinter()
window.show()
application.exec()
