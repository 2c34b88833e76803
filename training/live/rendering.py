from django.template import engines
from markupsafe import Markup


def render(template: str, **context: object) -> Markup:
    """Live screens have no request, so they skip Django's wrapper and its context processors."""
    return Markup(engines["jinja2"].env.get_template(template).render(context))  # type: ignore[attr-defined]
