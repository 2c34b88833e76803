import sys

import jinja2
import pytest
from markupsafe import Markup

from config.jinja_shortcuts import Environment

TEMPLATE = """
{% macro wrap(text) %}<b>{{ text }}{{ caller() if caller }}</b>{% endmacro %}
{% for each in values %}
  {{ each }} {{ wrap(each) }} {% call wrap("<") %}{{ each }}{% endcall %} {{ plain(each, end=each) }}
  {% set seen = each %}{{ escaping() }} {{ looks_up("seen") }} {{ "<a>".upper() }}
  {{ nested.inner.key }} {{ nested.inner.items() | list }} {{ nested.absent }} {{ loop.index.real.imag }}
{% endfor %}
"""
CONTEXT = {
    "values": ["<i>&'\"", Markup("<i>"), 1, True, 1.0, None, "1", ["<"]],
    "nested": {"inner": {"key": "<", "items": "hidden by the method"}},
    "plain": lambda text, end: f"{text}{end}",
    "escaping": jinja2.pass_eval_context(lambda context: context.autoescape),
    "looks_up": jinja2.pass_context(lambda context, name: context[name]),
}


@pytest.mark.parametrize("autoescape", [True, False])
def test_the_shortcuts_draw_what_jinja_would(autoescape):
    ours, stock = (
        kind(autoescape=autoescape).from_string(TEMPLATE).render(CONTEXT)
        for kind in (Environment, jinja2.Environment)
    )
    assert ours == stock


def test_long_text_is_escaped_and_not_kept():
    pasted = "<" * 10_000
    template, holders = Environment(autoescape=True).from_string("{{ text }}"), sys.getrefcount(pasted)
    assert template.render(text=pasted) == "&lt;" * len(pasted)
    assert sys.getrefcount(pasted) == holders
