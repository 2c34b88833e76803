from training.models import Workshop


def record(workshop: Workshop) -> None:
    pass
