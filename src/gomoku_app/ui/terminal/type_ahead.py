"""Keys typed ahead go to the screen that the keys before them lead to.

Textual sends each key to the focused widget as soon as it is read, so all the keys of one packet
would go to the same screen, even if the first of them closes it.
"""

import asyncio
from typing import Any

from textual.app import App
from textual.widget import Widget

_PATIENCE = 2.0  # Seconds. A widget that is stuck must not take Ctrl+Q with it.


async def finish_key(app: App[Any]) -> None:
    """Wait until the key just sent has passed through its screen, and any new screen is ready."""
    screen = None
    while app.screen_stack and screen is not app.screen:
        screen = app.screen
        for node in (screen.focused or screen).ancestors_with_self:
            if isinstance(node, Widget):
                await _catch_up(node)


async def _catch_up(widget: Widget) -> None:
    done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if widget.is_attached and widget.call_later(done.set_result, None):
        # A widget that closes meanwhile never makes the call.
        await asyncio.wait(
            [done, widget.task], timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED
        )
