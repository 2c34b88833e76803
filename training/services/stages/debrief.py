from training.services.stages.base import Stage


class Debrief(Stage):
    pass
