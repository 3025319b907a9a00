"""A layout for containers that work out their children's places themselves."""

from collections.abc import Callable, Mapping

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget


class Plan(Layout):
    """No styles are resolved, which for hundreds of points is most of the cost of a layout."""

    name = "plan"

    def __init__(self, places: Callable[[Size], Mapping[Widget, Region]]) -> None:
        """A child that `places` leaves out is not shown."""
        self._places = places

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        places = self._places(size)
        return [
            WidgetPlacement(places[child], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child in places
        ]


def plan_again(container: Widget) -> None:
    """Textual forgets a container's arrangement only when one of its children asks for a layout."""
    container.refresh()
    if container.children:
        container.children[0].refresh(layout=True)
