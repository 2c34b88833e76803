from training.models import Workshop


def farewells(workshop: Workshop) -> dict[int, object]:
    return {}
