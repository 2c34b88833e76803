"""The cells of an XLSX file, as text."""

import datetime as dt
import zlib
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from training.sheets import limits
from training.sheets.errors import not_a_spreadsheet

SIGNATURE = b"PK\x03\x04"
# zipfile raises RuntimeError for a password, and the rest come of damage.
DAMAGE = (BadZipFile, EOFError, RuntimeError, ValueError, expat.ExpatError, zlib.error)


def visible_sheets(data: bytes) -> list[list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_limits(ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = [
            book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, *DAMAGE) as error:
        raise not_a_spreadsheet() from error
    return [[[_as_text(value) for value in row] for row in sheet] for sheet in sheets]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet keeps 15 digits, and shows 1042.0 as 1042.
    return value.isoformat() if isinstance(value, dt.date) else str(value)


def _check_limits(archive: ZipFile) -> None:
    """Calamine lays out a sheet's whole rectangle, so one far-off cell would use up the memory."""
    if "xl/workbook.xml" not in archive.namelist():
        raise not_a_spreadsheet()
    limits.check_unpacked_size(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():
        with archive.open(part) as file:
            content = file.read(part.file_size)
        if b"sheetData" in content:
            parser = expat.ParserCreate()
            parser.StartElementHandler = _Cursor().enter
            parser.Parse(content, True)


class _Cursor:
    """Follows a sheet's XML. Only a cell with a value counts: people colour whole rows and columns."""

    row = column = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c" if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self.row, self.column = int(address[len(letters) :]), 0
                for letter in letters[:4].upper():
                    self.column = self.column * 26 + ord(letter) - ord("A") + 1
            case "c":
                self.column += 1
            case "v" | "is":
                limits.check_extent(self.row, self.column)
