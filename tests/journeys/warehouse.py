"""What people do with their phones in Ship Show."""

from playwright.sync_api import expect

from tests.journeys.players import confirm


def cell(phone, number):
    return phone.locator(".cells > *").nth(number)


def cells_of(phone, selector):
    """The product in each matching cell, by the cell's number."""
    script = "(all, css) => all.flatMap((cell, n) => cell.matches(css) ? [[n, cell.dataset.product]] : [])"
    return dict(phone.locator(".cells > *").evaluate_all(script, selector))


def free_cells(phone):
    return list(cells_of(phone, ":not(.up, .down)"))


def shelf(phone, kind):
    return phone.locator(f".{kind} button").evaluate_all(
        "(items) => items.map((item) => item.dataset.product)"
    )


def place(phone, product, number):
    phone.locator(f".tray [data-product='{product}']").click()
    cell(phone, number).click()


def press(phone, name):
    confirm(phone, phone.get_by_role("button", name=name, exact=True))


def pick(phone, tickets, cells):
    for ticket in tickets:
        phone.locator(f".tickets [data-product='{ticket}']").click()
    for number in cells:
        cell(phone, number).click()


def all_agree(proposer, others):
    for phone in others:
        press(phone, "Agree")
    for phone in proposer, *others:
        expect(phone.locator(".dock .proposals")).to_be_hidden()


def equipment(phone, tool):
    return phone.locator(".equipment > div", has_text=tool)
