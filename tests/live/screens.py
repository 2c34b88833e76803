from training.live.room import Room
from training.live.screens import Console, Phone, Projector

ORIGIN = "http://192.168.1.5:8000"


def phone_html(participant, room=None):
    screen = Phone(participant.workshop_id, participant.pk, participant.device)
    html = screen.draw(room or Room(participant.workshop_id))
    assert room or html == screen.draw(screen.read()), "A phone's page and its socket must agree"
    return html


def projector_html(workshop, room=None):
    return Projector(workshop.pk, ORIGIN).draw(room or Room(workshop.pk))


def console_html(workshop, room=None):
    return Console(workshop.pk, ORIGIN).draw(room or Room(workshop.pk))


def every_screen(workshop):
    room = Room(workshop.pk)
    phones = [phone_html(person, room) for person in room.people.values()]
    return [projector_html(workshop, room), console_html(workshop, room), *phones]
