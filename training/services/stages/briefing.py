from training.services.stages.base import Stage, StageView

SLIDES = 5
"""Every game is taught in this many slides, of about half a minute each."""


class Briefing(Stage):
    def slide_count(self) -> int:
        return SLIDES

    def view(self) -> StageView:
        return StageView("briefing.html", SLIDES)
