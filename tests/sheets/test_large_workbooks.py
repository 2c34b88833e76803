import datetime as dt
import resource
import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.serving import TABLESIDE, environment
from tests.sheets.test_tables import archive, read, workbook
from training.sheets import limits
from training.sheets.errors import SheetError

ROSTER = {"A1": "Name", "A2": "Ada"}
ROTA = {"A1": "Name", "NB1": "31 December"}
LONGEST = "x" * 32_767
MOST_MEMORY = 512 * limits.MEGABYTE
MOST_CPU_SECONDS = 60


def written(rows, strings="", sheets=1, count=1):
    """A workbook with these rows on each sheet, as raw XML."""
    with ZipFile(BytesIO(workbook(*[{}] * (sheets - 1)))) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    parts |= {name: sheet for name in parts if name.startswith("xl/worksheets/")}
    return archive(parts | {"xl/sharedStrings.xml": f'<sst uniqueCount="{count}">{strings}</sst>'})


def shared(index):
    return f"""<row>{f'<c t="s"><v>{index}</v></c>' * 100}</row>""" * 1000


LONG, SHORT = f"<si><t>{LONGEST}</t></si>", "<si><t>x</t></si>"
HOSTILE = {
    "one long string in every cell": lambda: written(shared(0), LONG),
    "a far cell on 100 sheets": lambda: written(
        '<row r="20000"><c r="CV20000"><v>1</v></c></row>', sheets=100
    ),
    "a string after empty ones": lambda: written(shared(2), "<si/><si></si>" + LONG + SHORT * 2),
    "a string that empty ones would shift": lambda: written(shared(1), "<si/>" + SHORT + LONG),
    "a string within a string": lambda: written(shared(1), f"<si><t>x</t>{SHORT}</si>" + LONG),
    "an index that is no number": lambda: written(shared("x"), LONG + SHORT),
    "an index with a comment": lambda: written(shared("0<!---->1"), LONG + SHORT),
    "a promise of strings": lambda: written(shared(0), SHORT, count=10**12),
    "a cell that takes its row's far number": lambda: written(
        '<row r="1000000"><c r="A1"><v>1</v></c>' + "<c><v>1</v></c>" * 99 + "</row>"
    ),
    "millions of empty cells": lambda: written(f"<row>{'<c/>' * 10_000_000}</row>"),
    "a tag of a million attributes": lambda: written(
        "<row " + " ".join(f'a{n}=""' for n in range(10**6)) + "/>"
    ),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_small_file_that_spells_out_gigabytes_is_refused_in_little_memory(tmp_path, kind):
    (tmp_path / "a.xlsx").write_bytes(HOSTILE[kind]())
    command = [*TABLESIDE, "roster", "check", tmp_path / "a.xlsx"]
    result = subprocess.run(
        command, env=environment(tmp_path), preexec_fn=cap, capture_output=True, text=True
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert any(
        reason in line
        for reason in ("too many cells", "20000 rows", "not a spreadsheet", "No column is headed")
    )


def test_sheets_share_one_allowance():
    far = {"A1": "Notes", "CV6000": 1}
    with pytest.raises(SheetError, match=r"^Sheet “Sheet2”. There are too many cells"):
        read(workbook(far, far))
    with pytest.raises(SheetError, match="at most 200 sheets"):
        read(workbook(*[{}] * limits.MAX_SHEETS))


@pytest.mark.parametrize("other", [ROTA, {"A900000": 1}, {"CV20000": 1}])
def test_a_large_later_sheet_does_not_refuse_a_good_one(other):
    assert read(workbook(ROSTER, other)) == [(2, "Ada", "")]


def test_a_large_earlier_sheet_is_named_and_no_later_one_is_taken_for_it():
    with pytest.raises(SheetError, match=r"^Sheet “Sheet1”. Row 1: .* 100 columns.* move that one first"):
        read(workbook(ROTA, ROSTER))


def test_hidden_sheets_and_charts_are_passed_over_and_a_macs_dates_hold():
    book, file = Workbook(), BytesIO()
    book.epoch = CALENDAR_MAC_1904
    book.active["NB1"], book.active.sheet_state = "Name", "hidden"
    chart = BarChart()
    chart.add_data(Reference(book.active, 1, 1))
    book.create_chartsheet().add_chart(chart)
    sheet = book.create_sheet()
    sheet["A1"], sheet["A2"] = "Name", dt.date(2026, 3, 1)
    book.active = 2
    book.save(file)
    assert read(file.getvalue()) == [(2, "2026-03-01", "")]
