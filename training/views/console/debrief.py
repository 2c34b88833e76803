from training.views.console.fields import Action

ACTIONS: dict[str, Action] = {}
