from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.core.contract import Refusal
from training import hub
from training.models import Activity, Participant
from training.services.common.locks import lock_workshop
from training.services.stages.base import Stage
from training.services.stages.briefing import Briefing
from training.services.stages.check import Check
from training.services.stages.debrief import GuidedDebrief

Kind = Activity.Kind

STAGES: dict[str, type[Stage]] = {
    Kind.BRIEFING: Briefing,
    Kind.OPENING_CHECK: Check,
    Kind.CLOSING_CHECK: Check,
    Kind.DEBRIEF: GuidedDebrief,
    Kind.SHORT_DEBRIEF: GuidedDebrief,
}


def stage_of(activity: Activity) -> Stage:
    return STAGES[activity.kind](activity)


def welcome(participant: Participant) -> None:
    for activity in participant.workshop.activities.filter(status=Activity.Status.RUNNING).order_by():
        if activity.kind in STAGES:
            stage_of(activity).welcome(participant)


@transaction.atomic
def answer(activity_id: int, participant_id: int, prompt: str, move: Mapping[str, Any]) -> Refusal | None:
    participant = Participant.objects.filter(pk=participant_id, removed_at=None).first()
    if participant:
        # Or End could tally just before this commits.
        lock_workshop(participant.workshop_id, even_if_ended=True)
        participant.refresh_from_db()
    running = Activity.objects.filter(pk=activity_id, kind__in=STAGES, status=Activity.Status.RUNNING)
    activity = running.filter(workshop__participants=participant_id).first()
    if activity is None or participant is None:
        return Refusal("too_late")
    if not (refusal := stage_of(activity).answer(participant, prompt, move)):
        hub.room_changed(activity.workshop_id)
    return refusal
