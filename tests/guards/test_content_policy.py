"""The content security policy is strict, and no template needs it to be otherwise."""

import re

import pytest
from django.conf import settings

FORBIDDEN = {
    "an inline script": r"<script(?![^>]*\ssrc=)",
    "a style element": r"<style",
    "a style attribute": r"(?<!,)\sstyle\s*=\s*[\"']",
    "a handler": r"\son[a-z]+\s*=\s*[\"']",
    "a script in an attribute": r"=\s*[\"']\s*(js|javascript):",
    "an htmx script": r"hx-(on|live)\b",
    "an htmx filter": r"hx-trigger=\"[^\"]*\[",
    "another site's asset": r"(\ssrc|<link[^>]*\shref)=\"(https?:)?//",
}


def faults_in(html):
    return [fault for fault, pattern in FORBIDDEN.items() if re.search(pattern, html, re.IGNORECASE)]


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/sign-in/", "/join/", "/accounts/", "/nowhere/"])
def test_pages_redirects_and_errors_carry_the_policy(client, address):
    assert set(client.get(address)["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'self'",
        "object-src 'none'",
    }


def test_no_template_has_what_the_policy_blocks():
    templates = list((settings.BASE_DIR / "templates").rglob("*.html"))
    assert templates
    assert {path: faults for path in templates if (faults := faults_in(path.read_text()))} == {}


def test_each_kind_of_fault_is_noticed():
    html = """<script>go()</script><style></style><img src="//a.example/a.png" style="top: 0" onload="go()">
        <a href="javascript:go()" hx-on:click="go()" hx-trigger="click[ctrlKey]">"""
    assert faults_in(html) == list(FORBIDDEN)
