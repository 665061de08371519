"""A Jupyter Server extension, which the package turns on: it saves no dead activity.

A widget lives only as long as its kernel. Saved, it would reopen as "model not found".
"""

from typing import TYPE_CHECKING, Any

from dicebook.lab.copies import drop_activities

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

__all__: list[str] = []


def _before_saving(model: dict[str, Any], **_context: object) -> None:
    if model["type"] == "notebook":
        drop_activities(model["content"])


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)  # type: ignore[no-untyped-call]
