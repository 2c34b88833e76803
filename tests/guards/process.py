"""Kept apart from any import of a model, which would need Django to be set up already."""

import os

import django


def become(environment):
    os.environ.update(environment)
    django.setup()
