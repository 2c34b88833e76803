"""The rest of a release's sample: more sites, a programme, practice, and the company's own systems."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from django.test import override_settings

from tests import logos as sample_logos
from tests.builders import cookie_of, make_limited_trainer, make_user, start_game
from tests.checks import run
from tests.completions import HOME, catch_up
from tests.practice import all_wrong, days_on, learner_at, practise
from training.models import Company, Programme, Region, Report, Site
from training.services.accounts import account_links, company_accounts
from training.services.accounts.provider import Identity
from training.services.branding import changes, logos
from training.services.documents import mail, report_queue
from training.services.learning_records import outbox, sending
from training.services.practice import huddles, phones, rounds
from training.services.programmes import plans, rollout
from training.services.room import claims, joining, people, shared_phones
from training.services.roster import doubts, linking, roster_members, staff_columns, staff_import
from training.services.roster.doubts import Answer
from training.services.roster.staff_columns import Layout
from training.services.roster.staff_file import StaffFile
from training.services.roster.staff_plan import Scope
from training.services.workshops import agendas, lifecycle, paper_workshops

STAFF_LIST = """\
Employee ID,Name,Job title,Outpost,Region,Status
101,Sample Bea,Porter,Sample Quay,Sample North,Active
102,Sample Cy,Porter,Sample Quay,Sample North,Active
103,Sample Íñigo,Reception,Sample Quay,Sample North,Active
104,Sample Eve,Reception,Sample Quay,Sample North,Active
105,Sample Fay,Porter,Sample Quay,Sample North,{fay}
106,Sample Gus,Porter,{gus},Sample North,Active
201,Sample Hal,Chef,Sample Dock,Sample North,Active
7c9e6679-7425-40de-944b-e07fc1f90ae7,Sample Ida,Chef,Sample Dock,Sample North,Active
"""
LATEST_STAFF_LIST = STAFF_LIST.format(fay="Sailed", gus="Sample Dock")
"""Only the remembered layout says what an outpost is, and that whoever has sailed has left."""
LAYOUT = Layout(columns={"Outpost": "site"}, statuses={"sailed": True})
IDENTITY = Identity("https://sign-in.example.com", "sample-subject")
INVITATION = "sample-invitation"


def make(owner):
    changes.change("Sample Company", logos.redraw(sample_logos.samples()["transparent"]))
    import_staff(STAFF_LIST.format(fay="Active", gus="Sample Quay").encode(), LAYOUT)
    quay, dock, north = Site.named("Sample Quay"), Site.named("Sample Dock"), Region.objects.get()
    Site.objects.filter(pk=quay.pk).update(default_deck="hotel")
    Site.objects.filter(pk=dock.pk).update(team_only=True)
    quay.refresh_from_db()
    dock.refresh_from_db()
    lead, trainer = make_user("manager", quay), make_limited_trainer(regions=[north])
    company_accounts.connect(trainer, IDENTITY)
    account_links.invitation_token(
        name="Sample invitee",
        role="trainer",
        sites=[quay],
        regions=[north],
        is_limited=True,
        email="invitee@example.com",
        made_by=owner,
        token=INVITATION,
    )
    programme = _programme(north, owner)
    _hold(programme.workshops.get(site=quay), trainer)
    _lobby(programme.workshops.get(site=dock))
    _practice(quay, dock)
    _huddles(quay, lead)
    import_staff(LATEST_STAFF_LIST.encode())
    _learning_records(quay, trainer)
    report_queue.request(Company.of(Site.objects.all(), north, programme), Report.Kind.BOARD_REPORT)


def import_staff(data, layout=None):
    scope = Scope(Site.objects.all(), adds_sites=True)
    file = StaffFile(data, "", layout or staff_columns.remembered(scope.key))
    return staff_import.save(scope, file.people(), _answer, layout=file.layout)


def _answer(line):
    return Answer.SAME if line.doubt is doubts.TRANSFER else Answer.SKIP


def _programme(region, planner):
    programme = Programme(
        title="Sample programme",
        due=days_on(30).date(),
        scope=Programme.Scope.REGION,
        region=region,
        deck_key="hotel",
        theme="Safe and welcome",
        language="es",
        agenda=plans.agenda_of(agendas.ready()[45]),
    )
    return rollout.plan(programme, region.sites.all(), planner)


def _hold(workshop, trainer):
    """Cy joins twice and is renamed, Íñigo goes home, and Fay loses her phone."""
    rollout.pick_day(workshop, workshop.site.today())
    workshop.refresh_from_db()
    joined = {
        name: joining.join(workshop, name, cookie_of(name), number)
        for name, number in [
            ("Sample Bea", "101"),
            ("Sample Cyril", "102"),
            ("Sample Íñigo", "103"),
            ("Sample Fay", "105"),
            ("Sample Gus", "106"),
            ("Sample Twice", ""),
        ]
    }
    people.rename(joined["Sample Cyril"], "Sample Cy", trainer)
    run(workshop, "opening_check", 2)
    start_game(workshop)
    people.leave(joined["Sample Íñigo"], trainer)
    shared_phones.pair(joined["Sample Fay"], joined["Sample Bea"], trainer)
    run(workshop, "closing_check", 5)
    lifecycle.end(workshop)
    linking.link(joined["Sample Cyril"], cy := workshop.site.staff.get(number="102"))
    linking.add_as_new(joined["Sample Twice"])
    roster_members.merge(workshop.site.staff.get(name="Sample Twice"), cy)
    with override_settings(EMAIL_URL="dummymail://"):  # The site's manager has no address, so none is sent.
        mail.announce_debrief(workshop)


def _lobby(workshop):
    """Hal's first phone has dropped off, and a second says that it is his."""
    claims.claim(joining.join(workshop, "Sample Hal", cookie_of("Sample Hal")), cookie_of("A second phone"))


def _practice(quay, dock):
    bea = learner_at(quay, "Sample Bea", "101")
    phones.confirm(bea, bea.staff)
    practise(bea, -20, all_wrong)
    practise(bea, -10)
    practise(learner_at(quay, "Sample Gus", phone="The counter", shared=True), -5)
    practise(learner_at(dock, "Sample Hal", "201"), -5)
    catch_up(quay.staff.get(number="104"), day=-3)
    begun = rounds.start(bea)
    rounds.answer(begun.pk, 0, begun.items[0].options[0])


def _huddles(site, lead):
    """One was held, and one is in the middle of a vote."""
    held = huddles.start(site, lead, days_on(-7))
    action = {"text": "Sample action", "owner": "Sample Bea", "due": days_on(7).date()}
    huddles.finish(held.pk, site.staff.all()[:3], 1, action, days_on(-7))
    huddles.go_to(begun := huddles.start(site, lead), 1)
    huddles.vote(begun.pk, "sample-device", None, 0, 1)


def _learning_records(site, trainer):
    """Some are sent, one is voided, and one waits for a store that has gone."""

    def on_paper(title):
        return paper_workshops.record(site, trainer, title, site.today(), site.staff.filter(number="101"))

    mistake = on_paper("Sample mistake")
    with _record_store():
        _send_all()
        mistake.delete()
        _send_all()
        _Store.status = 503
        on_paper("Sample workshop that is yet to be sent")
        _send_all()


def _send_all():
    outbox.update()
    while sending.send_due():
        pass


class _Store(BaseHTTPRequestHandler):
    status = 204

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def _record_store():
    _Store.status = 204
    with HTTPServer(("127.0.0.1", 0), _Store) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        with override_settings(XAPI_URL=url, XAPI_HOME=HOME, XAPI_SINCE="", XAPI_PROBLEM=""):
            yield
        server.shutdown()
