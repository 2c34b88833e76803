from training.models.accounts import AccountLink, User
from training.models.reports import Report
from training.models.sites import Site
from training.models.tables import FrozenContent, LoggedMove, Seat, Table
from training.models.workshops import Activity, Participant, Workshop

__all__ = [
    "AccountLink",
    "Activity",
    "FrozenContent",
    "LoggedMove",
    "Participant",
    "Report",
    "Seat",
    "Site",
    "Table",
    "User",
    "Workshop",
]
