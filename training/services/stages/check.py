from training.services.stages.base import Stage


class Check(Stage):
    pass
