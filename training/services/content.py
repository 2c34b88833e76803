"""Which cards or products a game is played with."""

from training.models import Activity


def content_for(activity: Activity) -> object:
    return activity.game.builtin_content()
