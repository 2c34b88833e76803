"""53 sites and 900 staff, from an empty installation, counting the forms."""

from playwright.sync_api import expect

from tests.builders import make_user
from tests.programmes import in_days
from training.models import StaffMember, Workshop

SITES, STAFF, LEAVERS = 53, 900, 90


def staff_list(numbers, moved=(), left=()):
    def row(number):
        site = (number + (number in moved)) % SITES
        status = "Terminated" if number in left else "Active"
        return f"Sample Person{number},{number},Host,Sample Hotel {site},Sample Region {site % 4},{status}"

    rows = map(row, numbers)
    return "\n".join(["Name,Employee ID,Job title,Location,Region,Status", *rows]).encode()


def import_list(page, data):
    page.get_by_role("link", name="Import the staff list").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "hr.csv", "mimeType": "text/csv", "buffer": data}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("status")).to_be_visible()


def test_a_rollout_takes_four_forms_and_next_months_file_an_upload_and_one(venue, run_in_db):
    page, forms = venue.sign_in(run_in_db(make_user, "owner"), "/sites/"), []
    page.on("request", lambda request: request.method == "POST" and forms.append(request.url))
    import_list(page, staff_list(range(1, STAFF + 1), left=range(1, LEAVERS + 1)))
    page.get_by_role("link", name="Plan a programme").click()
    page.get_by_label("Title").fill("Sample rollout")
    page.get_by_label("To be held by").fill(str(in_days(40)))
    page.get_by_role("button", name="Plan the workshops").click()
    page.goto(venue.url + "/accounts/")
    page.get_by_role("link", name="Invite many managers").click()
    managers = (f"Sample Manager {n}\tm{n}@example.com\tSample Hotel {n}" for n in range(SITES))
    page.get_by_label("One to a line").fill("\n".join(managers))
    page.get_by_role("button", name="Make the links").click()
    expect(page.locator("h1")).to_have_text("53 managers are invited")
    assert len(forms) == 4
    assert run_in_db(Workshop.objects.count) == SITES
    assert run_in_db(StaffMember.objects.current().count) == STAFF - LEAVERS

    page.goto(venue.url + "/sites/")
    import_list(page, staff_list(range(LEAVERS + 1, STAFF + 21), moved=range(200, 205), left=range(100, 110)))
    expect(page.get_by_role("status")).to_contain_text("5 moved, 10 marked as left")
    assert len(forms) == 6
    assert run_in_db(StaffMember.objects.current().count) == STAFF - LEAVERS + 10
