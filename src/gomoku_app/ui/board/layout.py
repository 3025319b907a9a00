"""A layout for containers that work out their children's places themselves."""

from collections.abc import Callable, Mapping

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget


class ComputedLayout(Layout):
    """A layout that puts each child in the region that a function gives it.

    It resolves no styles, which for hundreds of points is most of the cost of a layout.
    """

    name = "computed"

    def __init__(self, places: Callable[[Size], Mapping[Widget, Region]]) -> None:
        """`places` is given the container's size. A child that it leaves out is not shown."""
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


class ComputedContainer(Widget):
    """A container that fills its parent, and has a `ComputedLayout`."""

    DEFAULT_CSS = "ComputedContainer { width: 1fr; height: 1fr; }"

    def __init__(self, places: Callable[[Size], Mapping[Widget, Region]]) -> None:
        super().__init__()
        self._computed = ComputedLayout(places)

    @property
    def layout(self) -> Layout:
        return self._computed


def lay_out_again(container: Widget) -> None:
    """Make a container place its children again. Textual does so only when a child asks."""
    container.refresh()
    if container.children:
        container.children[0].refresh(layout=True)
