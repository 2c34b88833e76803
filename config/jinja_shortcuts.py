"""Jinja's environment, with short ways through the steps that a live screen takes hundreds of times."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from types import FunctionType, MethodType
from typing import Any

import jinja2
import markupsafe
from jinja2 import compiler, nodes, runtime

SHORT = 300
"""Longer text is not remembered, or whatever a visitor pastes into a form would stay in memory."""

_escape_short = lru_cache(maxsize=2048)(markupsafe.escape)
_TAKES_EVAL_CONTEXT = jinja2.pass_eval_context(lambda: None).jinja_pass_arg  # type: ignore[attr-defined]


def escape(value: object) -> str:
    """Markupsafe copies text that is already safe, and a screen is mostly such text, nested."""
    if type(value) is markupsafe.Markup:
        return value
    if (type(value) is str and len(value) <= SHORT) or type(value) is int:
        return _escape_short(value)
    return markupsafe.escape(value)


class CodeGenerator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: compiler.Frame) -> None:  # noqa: N802
        """Asks Python first, and Jinja only for a key or a name that is missing."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(
            f", {node.attr!r}, missing)) is not missing else environment.getattr(owner, {node.attr!r}))"
        )


class Context(runtime.Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Skips the search for what to pass first, where the callable's type already tells."""
        kind, wants = type(function), getattr(function, "jinja_pass_arg", None)
        if kind is runtime.Macro or wants is _TAKES_EVAL_CONTEXT:
            args = (self.eval_ctx, *args)
        elif wants or kind not in (FunctionType, MethodType):
            return super().call(function, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class = CodeGenerator
    context_class = Context

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if not self.auto_reload:
            self.get_template = cache(self.get_template)  # type: ignore[method-assign]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, where Jinja would chain, and then walk that chain for every name."""
        return {**self.globals, **(d or {})}
