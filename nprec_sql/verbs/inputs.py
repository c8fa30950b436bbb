"""Readies a question's inputs on any backend, and says what was chosen and what was left out."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from nprec_sql.backends.base import Backend
from nprec_sql.core.errors import DataError, NprecError, counted, listed
from nprec_sql.question.binding import Attribute, Binding, bind
from nprec_sql.question.models import Models
from nprec_sql.question.options import (
    CONDITIONS,
    PAIR_TABLES,
    PAIR_VERBS,
    SET_VERBS,
    SIDE_TABLES,
    Options,
    flag,
    is_off,
)
from nprec_sql.question.question import Question
from nprec_sql.reading.exclusions import ids_by_file, typed_ids
from nprec_sql.verbs.direction import check_direction

_MAY_BE_EMPTY = ("profile", "update")
_REASONS = {
    "no_basket": "with no basket",
    "no_item": "with no item",
    "returned": "with a quantity of 0 or less",
    "cancelled": "cancelled by a return",
}
_WITHOUT = {
    "rating": "counted, but left out of the means",
    "time": "left out of any period, and otherwise taken as the oldest",
}


@dataclass(frozen=True)
class Inputs:
    models: Models
    binding: Binding
    tally: dict[str, int]  # the rows that were read, and those left out by reason
    excluded_by_file: dict[str, list[str]]


def prepare(
    backend: Backend, question: Question, *optional_roles: str, every_column: bool = False
) -> Inputs:
    """`optional_roles` are read too, if the source has them."""
    options, notes = question.options, backend.notes
    binding = bind(question, backend.describe(options), optional_roles)
    columns = binding.roles.summary()
    if backend.options.get("layout") == "baskets":
        # The columns basket and item are not in such a file, but made by its reader.
        columns = {role: name for role, name in columns.items() if name != role}
    notes.tell_columns(columns)
    if fields := binding.settings.order_field:
        notes.tell(f"Filled on one line of each basket, so taken for every line: {listed(fields)}.")
    if not binding.roles.basket and not binding.settings.rating_count:
        notes.warn("There is no basket or user, so each row counts once. --basket names one.")
    if question.verb in PAIR_VERBS + SET_VERBS and (
        unused := _unused(binding, backend.options | options)
    ):
        notes.tell(f"This question makes no use of {' or '.join(unused)}.")
    in_files = ids_by_file(backend.database, notes, options)
    excluded = (*typed_ids(options), *(id_ for ids in in_files.values() for id_ in ids))
    binding = replace(binding, settings=replace(binding.settings, exclude=excluded))
    if every_column:
        rest = [Attribute("source", column) for column in binding.headers["source"].columns]
        binding = replace(binding, attributes=binding.attributes + rest)
    models = backend.load(question, binding)
    [counts] = backend.records(models.select("nprec_tally"))
    tally = {name: int(n) for name, n in counts.items() if n is not None}
    models = models.varied(nothing_cancelled=not tally.get("cancelled"))
    inputs = Inputs(models, binding, tally, in_files)
    _refuse_bad_guesses(question, inputs)
    _report_tally(backend, question, inputs)
    _check_side_tables(backend, question, inputs)
    _report_narrowing(backend, question, inputs.tally)
    _report_last_event(backend, inputs)
    if not question.flags("x_where", "y_where"):
        _report_event_types(backend, inputs)
    check_direction(backend, question, models, tally)
    return inputs


def prepare_top(backend: Backend, question: Question) -> Inputs:
    """Times or ratings that cannot be read block only a list that depends on them."""
    try:
        return prepare(backend, question)
    except DataError as error:
        failure = error
    spare = {"time", "rating"} - question.options.keys() - question.roles_needed().keys()
    try:
        if "time" in spare and not question.by_latest_row:
            inputs = prepare(backend, question.with_options(time="none"))
            if not backend.records(inputs.models.probe("any_repeat")):
                return inputs
    except NprecError:
        pass
    if "rating" not in spare or question.options.get("by") not in ("count", "trending"):
        raise failure
    inputs = prepare(backend, question.with_options(rating="none"))
    backend.notes.warn("The ratings cannot be read, so their means are not shown.")
    return inputs


def prepare_bundles(backend: Backend, question: Question) -> Inputs:
    """A price that was only recognised, and cannot be read, costs the revenue and nothing else."""
    try:
        return prepare(backend, question)
    except DataError as error:
        if "price" in question.options:
            raise
        inputs = prepare(backend, question.with_options(price="none"))
        backend.notes.warn(f"The revenue is not shown. {error}")
        return inputs


def _unused(binding: Binding, options: Options) -> list[str]:
    """The flags that describe the data, truly enough, but nothing that a pair's count reads."""
    used = binding.roles.used
    has_condition = bool(options.keys() & CONDITIONS)
    is_needed = {
        "basket": "session_gap" not in options,
        "user": "user" in used or binding.roles.user_is_basket,
        "rating": False,
        "price": "price" in used,
        "time": "time" in used,
        "items": binding.attributes_of("items")
        or options.keys() & {"items_where", "fallback", "pin"},
        "separator": any(it.is_list for it in binding.attributes)
        or options.get("layout") == "list"
        or "compact" in options
        or binding.settings.verbs[0] in SET_VERBS,
        "decimal": used.keys() & {"quantity", "price", "time"} or has_condition,
        "date_order": "time" in used or has_condition,
    }
    given = [name for name in is_needed if name in options and not is_needed[name]]
    return [flag(name) for name in given if not is_off(options[name])]


def _refuse_bad_guesses(question: Question, inputs: Inputs) -> None:
    tally, roles = inputs.tally, inputs.binding.roles
    for reason, role in {"no_basket": "basket", "no_item": "item", "returned": "quantity"}.items():
        is_most = tally[reason] > tally["loaded"] / 2
        if is_most and roles.is_guessed(role) and question.verb not in _MAY_BE_EMPTY:
            raise DataError(
                f"{roles.used[role][0].header} was taken for the {role}, which would leave out "
                f"{tally[reason]:,} of {counted(tally['loaded'], 'row')}, {_REASONS[reason]}. "
                f"Name that or another column with {flag(role)}."
            )
    if tally.get("not_votes"):
        raise DataError(
            f"--by wilson needs votes that are up or down, or 1 and 0, but "
            f"{roles.used['rating'][0].header} has other ratings. For stars, use --by damped_mean."
        )


def _report_tally(backend: Backend, question: Question, inputs: Inputs) -> None:
    """No row is left out unreported."""
    tally, title = inputs.tally, inputs.binding.headers["source"].title
    if inputs.models.settings.has_empty_baskets and tally["used"]:
        tally = tally | {"no_item": 0}
    left_out = ", ".join(
        f"{counted(tally[name], 'row')} {text}"
        for name, text in _REASONS.items()
        if tally.get(name)
    )
    if not tally["used"] and question.verb not in _MAY_BE_EMPTY:
        if left_out:
            raise DataError(f"No row of {title} can be used: {left_out}.")
        if question.flags("since", "until"):
            raise DataError(f"No rows are left after {question.flags('where', 'since', 'until')}.")
        if "where" in question.options:
            raise DataError(f"--where keeps no row of {title}.")
        raise DataError(f"{title} has no data rows.")
    if left_out:
        backend.notes.warn(f"Left out {left_out}.")
    if tally["returned"] and question.verb == "top" and inputs.models.macros.sales_details():
        backend.notes.tell("Returns are still taken off the quantity and the revenue.")
    if tally.get("no_price"):
        rows = counted(tally["no_price"], "row")
        backend.notes.warn(f"{rows} with no price: left out of the revenue.")
    # A time that only chooses among repeated ratings may not have been read at all.
    is_read = {"rating": True, "time": question.verb != "top" or "time" in question.roles_needed()}
    fates = _WITHOUT | ({"time": "left out"} if inputs.models.macros.session_gap() else {})
    for role, fate in fates.items():
        if role in inputs.binding.roles.used and is_read[role] and tally.get(f"no_{role}"):
            backend.notes.warn(f"{counted(tally[f'no_{role}'], 'row')} with no {role}: {fate}.")


def _check_side_tables(backend: Backend, question: Question, inputs: Inputs) -> None:
    binding, models = inputs.binding, inputs.models
    titles = {name: header.title for name, header in binding.headers.items()}
    # A batch, or the rows that --where keeps, may well match nothing.
    is_whole = (
        inputs.tally["used"] and "where" not in question.options and question.verb != "update"
    )
    for name, key in binding.keys.items():
        role = SIDE_TABLES[name]
        if is_whole and not backend.records(models.probe("any_shared_id", role, name)):
            raise DataError(
                f"No {key.header} of {titles[name]} matches any {role} of {titles['source']}. "
                f"Name the column that matches with --{name}-key."
            )
    # A store's own catalogue was matched when it was built.
    is_new = "items" in titles and not binding.headers["items"].stored_key
    if is_new and backend.notes.is_first(select := models.probe("catalogued_items")):
        [found] = backend.records(select)
        say = backend.notes.tell if found["n_matched"] == found["n_items"] else backend.notes.warn
        say(
            f"The key of {titles['items']} is {binding.keys['items'].header}, which matches "
            f"{found['n_matched']:,} of {counted(found['n_items'], 'item')}."
        )
    for name in filter(titles.__contains__, PAIR_TABLES):
        [unknown] = backend.records(models.probe("unknown_pairs", name))
        if unknown["n_rows"]:
            backend.notes.warn(
                f"{flag(name)}: skipped {counted(unknown['n_rows'], 'row')} of {titles[name]} "
                f"with an unknown item, such as {unknown['example'] or 'a blank'}.",
                again=True,
            )
    for _, column, _ in binding.attributes_of("users"):
        for row in backend.records(models.probe("any_user_of_two_values", column.name)):
            raise DataError(
                f"{titles['users']} gives the user {row['user_key']} more than one "
                f"{column.header}. Keep one row for each user."
            )


def _report_narrowing(backend: Backend, question: Question, tally: dict[str, int]) -> None:
    if large := tally.get("large_baskets"):
        items = counted(question.options["max_basket_size"], "item")
        backend.notes.warn(f"Left out {counted(large, 'basket')} of more than {items}.")
    if tally.get("after_narrowing") == 0 and question.verb not in _MAY_BE_EMPTY:
        narrowing = question.flags("since", "until", "max_basket_size", "roll_up")
        raise DataError(f"No rows are left after {narrowing}.")


def _report_last_event(backend: Backend, inputs: Inputs) -> None:
    """Spans of days are counted back from it, so it is said wherever there are any."""
    tally, since = inputs.tally, inputs.models.settings.since
    if "last_event" not in tally:
        return
    last = datetime(1970, 1, 1) + timedelta(seconds=tally["last_event"])
    if isinstance(since, int | float) and since < (last - datetime.min).days:
        start = (last - timedelta(days=since)).replace(microsecond=0)
        backend.notes.tell(f"The period is from {start} to the last event, at {last} UTC.")
    else:
        backend.notes.tell(f"Ages are counted back from the last event, at {last} UTC.")
    if 0 < tally["in_future"] < tally["used"] - tally["no_time"]:
        rows = counted(tally["in_future"], "row")
        backend.notes.warn(f"{rows} dated in the future: not counted as recent.")


def _report_event_types(backend: Backend, inputs: Inputs) -> None:
    column = inputs.binding.event_type
    if column and backend.notes.is_first(select := inputs.models.probe("event_types")):
        found = backend.records(select)
        types = [f"{it['event_type'] or 'blank'} ({counted(it['n_rows'], 'row')})" for it in found]
        advice = " --where chooses among them." * (len(types) > 1)
        backend.notes.warn(f"Counted these types of {column.header}: {listed(types, 10)}.{advice}")
