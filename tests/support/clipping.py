"""Finding text that does not fit where it is shown."""

import re

from textual.content import Content
from textual.widgets import OptionList

from tests.support.driving import User

WINDOWS = [(80, 24), (120, 30), (200, 50)]
_CUT_SHORT = re.compile(r"\S*…")


def clipped_text(user):
    """Return a description of each piece of text on the screen that is cut off.

    Text that can be scrolled into view is not cut off.
    """
    found = _CUT_SHORT.findall(user.text)
    for widget, (region, clip) in user.screen._compositor.visible_widgets.items():
        scrolls = any(each.allow_vertical_scroll for each in widget.ancestors[:-2])
        if isinstance(widget, OptionList) and not (scrolls or clip.contains_region(region)):
            found.append(f"{type(widget).__name__}: the end of the list")
        if widget.is_container or isinstance(widget, OptionList) or not region.width:
            continue
        content = widget.render()
        if not isinstance(content, Content | str) or not str(content).strip():
            continue
        content, room = Content.assemble(content), widget.content_region
        is_wide = max(line.rstrip().cell_length for line in content.split()) > room.width
        lines = content.get_height(widget.styles.get_rules(), room.width)
        visible = room.intersection(clip)
        if (
            (is_wide and widget.styles.text_wrap == "nowrap")
            or lines > (room if scrolls else visible).height
            or visible.width < room.width
        ):
            found.append(f"{type(widget).__name__}: {content.plain}")
    return found


async def clipped_in_any_window(pilot):
    """Return the clipped text in each size of window that has any, and restore the size."""
    user, clipped = User(pilot), {}
    first = tuple(pilot.app.size)
    for size in [*(size for size in WINDOWS if size != first), first]:
        await user.resize(*size)
        user.screen.refresh(layout=True)  # The screen has its new size before its widgets do.
        await user.drawn()
        if found := clipped_text(user):
            clipped[size] = found
    for options in user.screen.query(OptionList):  # Where resizing leaves a list is a race.
        options.scroll_to(y=0, animate=False, immediate=True)
        options.scroll_to_highlight()
    user.screen.refresh()  # Reading a dialog's text may have cached it without the screen below.
    await user.drawn()
    return clipped
