"""What can go wrong with a use case. What the rules refuse arrives as `RuleError`."""

from enum import StrEnum, auto

from solitaire.rules.violations import ReasonError


class Refusal(StrEnum):
    NO_SUCH_GAME = auto()
    NOT_YOUR_GAME = auto()
    NOT_YOUR_MATCH = auto()
    NOT_YOUR_TURN = auto()
    CHANGING_TOO_FAST = auto()

    TURN_TOO_LONG = auto()
    NO_SUCH_SHORTCUT = auto()
    NOTHING_GOES_HOME = auto()
    NOT_ON_OFFER = auto()
    DRAW_ENDED_TURN = auto()
    TURN_ENDED_FOR_YOU = auto()
    NEW_CARD_TURNED = auto()
    REST_FAILED = auto()
    NOTHING_TO_COUNT = auto()
    COMPUTER_PLAYS_ON = auto()
    COUNT_OFFERED = auto()

    NOT_IN_THE_LESSON = auto()
    HOLD_IT_BACK = auto()

    NOTHING_TO_UNDO = auto()
    NO_UNDO_IN_MATCH = auto()
    NOTHING_TO_REDO = auto()
    NO_RESTART_IN_MATCH = auto()
    AT_THE_START = auto()
    NO_WINNABLE_KNOWN = auto()
    NO_DEAL_OF_THE_GRADE = auto()
    NUMBER_AND_GRADE = auto()
    NO_HINTS_IN_MATCH = auto()
    NO_HINT_TO_PLAY = auto()

    CHALLENGED_YOURSELF = auto()
    MATCH_NEEDS_SERVER = auto()
    TOO_MANY_CHALLENGES = auto()
    OPEN_CHALLENGE_EXISTS = auto()
    ALREADY_CHALLENGED = auto()
    CHALLENGE_LATER = auto()
    THEY_ARE_BUSY = auto()
    OWN_CHALLENGE = auto()
    CHALLENGE_FOR_ANOTHER = auto()
    ACCEPTED_FIRST = auto()
    CHALLENGE_CLOSED = auto()
    ONLY_CHALLENGER_WITHDRAWS = auto()
    OPPONENT_LEFT = auto()
    NOT_A_MATCH = auto()
    REMATCH_BEGUN = auto()

    NO_SUCH_RACE = auto()
    RACE_MINUTES = auto()
    RACE_IS_HERE = auto()
    DIFFERENT_RACE_IS_HERE = auto()
    ALREADY_RACING = auto()
    NOT_IN_THE_RACE = auto()
    TOO_LATE_TO_JOIN = auto()
    TOO_LATE_TO_LEAVE = auto()
    RACE_HAS_BEGUN = auto()
    RACE_CLOSED = auto()
    ONLY_THE_CALLER = auto()
    NOBODY_TO_RACE = auto()
    NOT_YOUR_RACE = auto()
    RACE_NOT_BEGUN = auto()
    YOU_HAVE_RESIGNED = auto()
    BEATEN = auto()
    OTHERS_MUST_COUNT = auto()
    NO_HINTS_IN_RACE = auto()
    NO_UNDO_IN_RACE = auto()

    NO_SUCH_TOURNAMENT = auto()
    TOO_MANY_TOURNAMENTS = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    ENTRIES_CLOSED = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    ONLY_THE_ORGANISER = auto()
    TOO_FEW_ENTRANTS = auto()
    ROUND_UNDER_WAY = auto()
    NO_ROOM_FOR_COMPUTERS = auto()
    TIME_UNCLEAR = auto()
    TIME_NEEDS_AN_HOUR = auto()
    DATE_HAS_TWO_MEANINGS = auto()
    TIME_IS_PAST = auto()
    TIME_TOO_FAR = auto()

    DAY_NOT_COME = auto()
    DAY_STILL_OPEN = auto()
    ATTEMPT_SPENT = auto()
    ALREADY_SHARED = auto()
    NOTHING_TO_SHARE = auto()
    NOT_A_DATE = auto()
    BEFORE_FIRST_DAY = auto()
    NO_SUCH_ZONE = auto()

    DAILY_IS_SECRET = auto()
    LEGS_ARE_SECRET = auto()
    GAME_IS_SECRET = auto()
    RACE_IS_SECRET = auto()

    NO_REVIEW = auto()
    NO_TIME_TO_REVIEW = auto()
    DAILY_NOT_PLAYED = auto()
    NOTHING_TO_TAKE_UP = auto()
    OVER_BY_THEN = auto()
    TOO_MANY_REVIEWS = auto()

    NOT_IN_SERVER = auto()
    MEMBER_UNKNOWN = auto()
    CHANNEL_IS_HIDDEN = auto()
    NO_CHANNEL_TO_POST_IN = auto()
    NOT_AT_THE_TABLE = auto()

    TOO_MANY_GAMES = auto()
    TOO_MANY_SEARCHES = auto()
    TOO_MANY_REPLAYS = auto()
    TOO_MANY_READINGS = auto()
    TOO_MANY_NEW_GAMES = auto()
    TOO_MANY_COMPUTERS = auto()
    TOO_MANY_LINKS = auto()
    TOO_MANY_REACTIONS = auto()
    TOO_MANY_MESSAGES = auto()

    NO_GUESTS = auto()
    NOT_FOR_GUESTS = auto()
    ONLY_FOR_GUESTS = auto()
    INVITATION_UNKNOWN = auto()
    INVITATION_USED = auto()
    INVITATION_WITHDRAWN = auto()
    INVITATION_EXPIRED = auto()
    FRIEND_CAME_FIRST = auto()
    TOO_MANY_OPEN_INVITATIONS = auto()
    TOO_MANY_INVITATIONS = auto()
    TOO_MANY_GUESTS = auto()


class RefusedError(ReasonError):
    """Something that the service won't do."""


class StaleError(Exception):
    """A repeat, or a command from a view that the game has moved on from."""


class ConflictError(Exception):
    """Someone else wrote the row first."""


class RepeatError(Exception):
    """This command was stored before."""


class StoreUnavailableError(Exception):
    """The database is locked, full or out of reach."""


class BusyError(Exception):
    """Too many jobs are waiting for a worker already."""


class WorkerFailedError(Exception):
    """A job ran out of time or memory, or its worker died."""
