"""Builds what may be seen. Until the reveal, nothing says who wrote a line or which is the model answer."""

from games.core.awards import Award
from games.core.text import Text
from games.decks.deck import Customer, Deck, Fit, Reply, Skill
from games.decks.written_replies import written_replies
from games.say_it.events import Line
from games.say_it.house import clock_ends
from games.say_it.results import awards_for, standings
from games.say_it.state import Answer, Phase, State
from games.say_it.view_types import Board, CustomerCard, Mine, RevealedLine
from games.say_it.waiting import may_vote_for, vote_of, waiting_for


def public_view(state: State, deck: Deck) -> Board:
    customer = deck.customer[state.customer]
    replies = written_replies(deck, customer)
    ballot = {place: _text(state.words_of(line), line.reply, replies) for place, line in state.shown.items()}
    is_reveal = state.phase is Phase.REVEAL
    return Board(
        phase=state.phase,
        round=state.round + 1,
        rounds=len(state.customers),
        customer=CustomerCard(customer.id, customer.title, customer.text, customer.picture),
        clock_ends=clock_ends(state),
        ballot=ballot if state.phase is Phase.VOTING else {},
        lines=_revealed(state, replies, customer.lesson) if is_reveal else (),
        musts=customer.musts if is_reveal else (),
        standings=standings(state.past, state.seats),
        awards=_awards(state, deck) if state.phase is Phase.OVER else (),
        is_about_safety=_is_about_safety(customer, replies),
    )


def private_view(state: State, deck: Deck, seat: int) -> Mine:
    replies = written_replies(deck, deck.customer[state.customer])
    answer, is_waited_for = state.answers.get(seat, Answer()), seat in waiting_for(state)
    to_choose = sorted(replies) if is_waited_for and state.phase is Phase.WRITING else []
    return Mine(
        seat=seat,
        is_waited_for=is_waited_for,
        said={} if answer.is_hidden else _text(answer.words, answer.reply, replies),
        is_hidden=seat in state.answers and answer.is_hidden,
        replies={reply: replies[reply].text for reply in to_choose},
        may_vote_for=tuple(may_vote_for(state, seat)),
        vote=vote_of(state, seat),
    )


def _is_about_safety(customer: Customer, replies: dict[str, Reply]) -> bool:
    return customer.skill is Skill.SAFETY or any(reply.fit is Fit.UNSAFE for reply in replies.values())


def _awards(state: State, deck: Deck) -> tuple[Award, ...]:
    met = (deck.customer[each] for each in state.customers)
    about_safety = {each.id for each in met if _is_about_safety(each, written_replies(deck, each))}
    return awards_for(state.past, about_safety)


def _text(words: str, reply: str, replies: dict[str, Reply]) -> Text:
    """A written reply is in each reader's language. Typed words are the same for all."""
    return replies[reply].text if reply else {"": words}


def _revealed(state: State, replies: dict[str, Reply], lesson: Text) -> tuple[RevealedLine, ...]:
    lines = sorted(state.shown.values(), key=lambda line: (-len(line.voters), not line.is_model))
    poor = {reply.id for reply in replies.values() if reply.fit.points < Fit.GOOD.points}
    most = max((len(line.voters) for line in lines if line.authors and line.reply not in poor), default=0)

    def view(line: Line) -> RevealedLine:
        written = replies.get(line.reply)
        is_poor = line.reply in poor
        return RevealedLine(
            text=_text(state.words_of(line), line.reply, replies),
            authors=line.authors,
            votes=len(line.voters),
            is_model=line.is_model,
            beats_model=state.past[-1].beats_model(line),
            wins=bool(line.authors) and len(line.voters) == most > 0 and not is_poor,
            is_poor=is_poor,
            fit=written.fit if written else None,
            why=(written.why if written else {}) or (lesson if line.is_model else {}),
            reaction=written.reaction if written else {},
        )

    return tuple(map(view, lines))
