"""An activity as an ipywidgets widget."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from dicebook.activities.framework.host_notes import host_notes
from dicebook.activities.framework.styles import STATIC, all_styles


class ActivityWidget(anywidget.AnyWidget):
    """Shows an activity's `html`, and passes the reader's actions to its `act`."""

    _esm = (STATIC / "activity.js").read_text("utf-8")
    _css = all_styles()
    html = traitlets.Unicode().tag(sync=True)
    notes = traitlets.Dict().tag(sync=True)

    def __init__(self, html: str, act: Callable[[str, object], None]) -> None:
        super().__init__(html=html, notes=host_notes())
        self._act = act
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        reply = {"id": message["id"]}
        try:
            self._act(message["action"], message.get("value"))
            reply["html"] = self.html
        finally:
            # The script waits for a reply even when the action fails.
            self.send(reply)
