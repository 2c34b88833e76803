"""The company's name and logo: what is accepted, and where it shows."""

import io
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, PngImagePlugin

from tests.builders import played_workshop
from tests.completions import hire, on_paper
from tests.logos import LONGEST_NAME, drawn, file_of, samples
from tests.reports.reading import page_of, pdf_of, read, texts
from training.models import Branding, Report
from training.reports import documents
from training.services.backup import restoring, saving
from training.services.branding import changes, logos
from training.services.common.errors import Refused
from training.services.documents import report_contents
from training.services.documents.fingerprints import fingerprint
from training.services.workshops import lifecycle

pytestmark = pytest.mark.django_db
SAMPLES = samples()


def redrawn(data):
    return Image.open(io.BytesIO(logos.redraw(data)))


def post(client, name="", logo=None, **more):
    upload = {"logo": SimpleUploadedFile("logo.png", logo)} if logo is not None else {}
    return client.post("/settings/", {"name": name, **upload, **more})


def test_a_logo_is_shrunk_turned_upright_and_keeps_only_its_pixels():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Sample photographer"  # On its side, and who took it.
    photo = file_of(Image.new("CMYK", (4000, 1000), (0, 200, 200, 0)), "JPEG", exif=exif)
    note = PngImagePlugin.PngInfo()
    note.add_text("Author", "Sample photographer")
    drawing = file_of(Image.new("P", (30, 20)), pnginfo=note) + b"Sample photographer"
    assert [(each.format, each.size, each.info) for each in map(redrawn, [photo, drawing])] == [
        ("PNG", (200, 800), {}),
        ("PNG", (30, 20), {}),
    ]
    assert b"photographer" not in logos.redraw(photo) + logos.redraw(drawing)


def test_empty_edges_go_and_only_a_white_logo_gets_a_backing():
    dark, white = redrawn(SAMPLES["transparent"]), redrawn(SAMPLES["white"])
    assert dark.getchannel("A").getbbox() == (0, 0, *dark.size)
    assert (dark.getpixel((0, 0))[3], white.getpixel((0, 0))) == (0, (43, 33, 24, 255))


def test_sixteen_bit_grey_keeps_its_shade():
    assert redrawn(file_of(Image.new("I;16", (9, 9), 257 * 100))).getpixel((4, 4)) == (100, 100, 100, 255)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG or a JPEG"),
        (file_of(Image.new("RGB", (9, 9)), "GIF"), "not a PNG or a JPEG"),
        (SAMPLES["tall"][:900], "damaged"),
        (SAMPLES["tall"] + bytes(logos.MAX_BYTES), "over 2 MB"),
        (file_of(Image.new("1", (4001, 1))), "over 4000 pixels"),
        (file_of(Image.new("1", (14_000, 14_000))), "over 4000 pixels"),
        (file_of(Image.new("RGBA", (9, 9))), "wholly transparent"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_and_changes_nothing(signed_in, data, says):
    changes.change("Before", logos.redraw(SAMPLES["tall"]))
    before = list(Branding.objects.values())
    page = post(signed_in("owner"), "After", data).text
    assert says in page
    assert 'value="After"' in page
    assert list(Branding.objects.values()) == before


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_any_damage_gives_a_logo_or_a_refusal(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    whole = file_of(drawn((60, 20), "navy", "gold").convert("RGB"), kind, exif=exif)
    rng, refused = Random(1), 0
    for _ in range(400):
        data = bytearray(whole)
        data[rng.randrange(min(len(data), 200))] = rng.randrange(256)
        try:
            assert redrawn(bytes(data)).format == "PNG"
        except Refused:
            refused += 1
    assert refused


def test_each_change_outdates_the_pdfs_and_clearing_both_undoes_it(signed_in, client):
    owner, workshop = signed_in("owner"), on_paper(hire("Ana Ruiz", "1"))
    report = Report(kind="run_sheet", site=workshop.site, workshop=workshop)
    plain, seen = page_of(workshop, "run_sheet"), [fingerprint(report)]
    for name, logo in ("<b>A</b>", None), ("<b>A</b>", "wide"), ("<b>A</b>", "tall"), ("<b>B</b>", None):
        post(owner, name, SAMPLES.get(logo))
        seen.append(fingerprint(report))
    assert len(set(seen)) == len(seen)
    address = f"/logo/{Branding.current().logo_digest}.png"
    assert client.get(address).content == logos.redraw(SAMPLES["tall"])
    for page in page_of(workshop, "run_sheet"), page_of(workshop.site.staff.get(), "certificate"):
        assert (address in page, "&lt;b&gt;B" in page, "<b>B" in page) == (True, True, False)
    post(owner, remove_logo="on")
    assert (fingerprint(report), page_of(workshop, "run_sheet")) == (seen[0], plain)
    assert client.get(address).status_code == 404


def test_a_debrief_gains_them_and_nothing_else_moves():
    workshop = played_workshop()
    lifecycle.end(workshop)
    workshop.refresh_from_db()
    plain = read(pdf_of(workshop))
    changes.change(LONGEST_NAME, logos.redraw(SAMPLES["tall"]))
    branded = read(pdf_of(workshop))
    assert all(LONGEST_NAME in page for page in texts(branded))
    assert [page.replace(f" {LONGEST_NAME}", "") for page in texts(branded)] == texts(plain)
    assert (267, 800) in [each.image.size for each in branded.pages[0].images]


def test_a_certificate_with_them_keeps_to_one_page():
    ana = hire("Ana " * 20, "1")
    ana.site.paper = "Letter"
    for _ in range(6):
        on_paper(ana, title="A long title " * 6)
    changes.change(LONGEST_NAME, logos.redraw(SAMPLES["tall"]))
    report = Report(kind="certificate", site=ana.site, staff=ana)
    [page] = texts(read(documents.pdf(report, report_contents.contents(report), lambda percent: None)))
    assert page.count(LONGEST_NAME) == 1


def test_a_backup_keeps_them(transactional_db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "reports"
    logo = logos.redraw(SAMPLES["transparent"])
    changes.change("Sample Company", logo)
    saving.save(tmp_path / "backup.zip")
    changes.change("", b"")
    restoring.restore(tmp_path / "backup.zip", lambda manifest: None)
    assert (Branding.current().name, bytes(Branding.current().logo)) == ("Sample Company", logo)
