"""A chart in the terminal."""

from itertools import cycle

from textual_plotext import PlotextPlot

from engine.review.charts import Chart, ticks
from engine.wording import figure
from tui.safe import one_line
from tui.widgets.text import plain

# Each series has its own mark, so that colour never tells them apart alone.
MARKS = "•xo+#*%="
COLOURS = ((70, 140, 235), (217, 119, 6), (22, 163, 74), (192, 68, 211), (13, 148, 136))


class ChartView(PlotextPlot):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart = chart

    def on_mount(self) -> None:
        chart, plot = self._chart, self.plt
        for series, mark, colour in zip(chart.series, cycle(MARKS), cycle(COLOURS)):
            draw = plot.plot if series.joined else plot.scatter
            draw(
                [x for x, _ in series.points],
                [y for _, y in series.points],
                marker=mark,
                color=colour,
            )
        points = [point for series in chart.series for point in series.points]
        across, up = (ticks([point[at] for point in points]) for at in (0, 1))
        plot.xticks(across, [*map(figure, across)])
        plot.yticks(up, [*map(figure, up)])
        plot.xlim(across[0], across[-1])
        plot.ylim(up[0], up[-1])
        self.border_title = plain(one_line(f"{chart.title}: {chart.up}, by {chart.across}"))
        key = (f"{mark} {series.name}" for series, mark in zip(chart.series, cycle(MARKS)))
        self.border_subtitle = plain(one_line(" · ".join(key)))
