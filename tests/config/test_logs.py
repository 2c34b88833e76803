import logging

import pytest
from redis import exceptions


@pytest.mark.parametrize(
    ("error", "is_one_line"),
    [
        (exceptions.ConnectionError("Refused"), True),
        (exceptions.TimeoutError("Refused"), True),
        (exceptions.ResponseError("Refused"), False),
        (ConnectionError("Refused"), False),
    ],
)
def test_losing_redis_is_one_line_and_other_errors_keep_their_traceback(error, is_one_line):
    (console,) = (handler for handler in logging.root.handlers if handler.name == "console")
    record = logging.makeLogRecord(
        {"msg": "Couldn't ack %r", "args": ("a1",), "exc_info": (type(error), error, None)}
    )
    assert console.filter(record)
    assert (console.format(record) == "Couldn't ack 'a1': Refused") == is_one_line
    assert bool(record.exc_info) != is_one_line
