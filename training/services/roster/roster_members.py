"""Finding people on a site's roster, and making one person of two."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from training.models import Site, StaffMember, Workshop
from training.services.common.errors import Refused
from training.services.roster import linking, names


def search(members: Iterable[StaffMember], query: str) -> list[StaffMember]:
    """In Python, because SQLite neither finds Émile under "emile" nor sorts him under E."""
    wanted = names.words(query)
    folded = ((names.fold(f"{one.name} {one.number} {one.role}"), one) for one in members)
    found = [(text, one) for text, one in folded if all(word in text for word in wanted)]
    return [one for _text, one in sorted(found, key=lambda pair: pair[0])]


def lock_roster(site_id: int) -> None:
    """Locks the roster until the transaction ends."""
    lock_rosters([site_id])


def lock_rosters(site_ids: Iterable[int]) -> None:
    """Always in one order, so that two callers cannot wait for each other."""
    list(Site.objects.filter(pk__in=site_ids).order_by("pk").select_for_update())


def tick_list(site: Site, ticked: Iterable[int | None] = ()) -> QuerySet[StaffMember]:
    """Today's staff, and anyone already ticked who has since left or moved."""
    return StaffMember.objects.filter(Q(site=site, left_on=None) | Q(pk__in=[pk for pk in ticked if pk]))


@transaction.atomic
def merge(duplicate: StaffMember, kept: StaffMember) -> None:
    """`kept` gains the duplicate's whole record, from any site, and its number and role where it has none."""
    if duplicate == kept:
        raise Refused(_("Pick another person."))
    if kept.left_on and not duplicate.left_on and kept.site_id != duplicate.site_id:
        # It would bring them back to the site that they left, and take them from the one where they work.
        raise Refused(
            _("%(name)s now works at %(site)s. Merge from their page there.")
            % {"name": duplicate.name, "site": duplicate.site.name}
        )
    lock_rosters([kept.site_id, duplicate.site_id])
    attended = Workshop.objects.filter(pk__in=duplicate.attendances.values("workshop"))
    list(attended.select_for_update())  # Nobody links either of them meanwhile.
    both = kept.attendances.filter(removed_at=None).values("workshop")
    twice = duplicate.attendances.filter(workshop__in=both)
    # Ticked twice on paper is one attendance. A second phone keeps its moves, and is marked as a repeat.
    twice.filter(workshop__on_paper=True).delete()
    on_two_phones = list(twice.values_list("workshop", flat=True))
    duplicate.attendances.update(staff=kept)
    duplicate.learners.update(staff=kept)
    duplicate.learning_records.update(staff=kept)
    kept.huddles.add(*duplicate.huddles.all())
    for workshop_id in on_two_phones:
        linking.mark_repeats(workshop_id)
    kept.former_sites.add(*(site for site in duplicate.every_site() if site != kept.site))
    known_as = {"name": duplicate.name, "number": duplicate.number, "directory_id": duplicate.directory_id}
    kept.merged_from = [*kept.merged_from, *duplicate.merged_from, known_as]
    if not kept.site.staff.filter(number=duplicate.number).exclude(pk=duplicate.pk).exists():
        kept.number = kept.number or duplicate.number
    kept.role, kept.directory_id = kept.role or duplicate.role, kept.directory_id or duplicate.directory_id
    kept.left_on = kept.left_on and duplicate.left_on and max(kept.left_on, duplicate.left_on)
    kept.added_on = min(kept.added_on, duplicate.added_on)
    kept.former_names = [*kept.former_names, *duplicate.every_name]
    duplicate.delete()
    kept.save()
