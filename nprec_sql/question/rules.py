"""Refuses options that cannot work together, or of which one would do nothing."""

from collections.abc import Iterator

from nprec_sql.core.errors import UsageError
from nprec_sql.core.vocabulary import CHANCE_MEASURES, DEFAULT_DAMPING, LARGEST_SET
from nprec_sql.question.options import COUNTS, OPTIONS, ROWS, SET_VERBS, Options, flag
from nprec_sql.question.question import Question


def check_rules(question: Question, asked: Options) -> None:
    """`asked` holds the options that were given with the verb, rather than with the source."""
    for problem in (*_of_any_verb(question, asked), *_of_the_verb(question)):
        raise UsageError(problem)


def _of_any_verb(question: Question, asked: Options) -> Iterator[str]:
    options = question.options
    for name in options:
        option = OPTIONS[name]
        if name in asked and option.needs and options.keys().isdisjoint(option.needs):
            yield f"{flag(name)} needs {' or '.join(map(flag, option.needs))}."
        for other in filter(asked.__contains__, option.clashes):
            yield f"{flag(name)} and {flag(other)} cannot be used together."
    if "users" in asked and "segment" not in options and question.verb not in ("build", "update"):
        yield "--users needs --segment."
    for name in asked.keys() - {"tags", "family"} if question.by_content else ():
        if OPTIONS[name].stage in (ROWS, COUNTS):
            yield (
                f"{flag(name)} is about the interactions, which --tags does not count. "
                "Add --fallback to list by behaviour first, and by tags after."
            )


def _of_the_verb(question: Question) -> Iterator[str]:
    verb, options, by = question.verb, question.options, question.value("by")
    damped = DEFAULT_DAMPING
    is_scored = verb in ("related", "cart", "matrix", *SET_VERBS)
    if is_scored and "damping" in options and by not in damped:
        yield f"--damping needs --by {' or '.join(damped)}; {by} is not damped."
    weights = question.flags("weight", "half_life")
    if verb in ("related", "cart", "matrix") and weights and by not in CHANCE_MEASURES:
        yield f"{weights} can weigh only --by {' or '.join(CHANCE_MEASURES)}, not {by}."
    if verb == "top" and "window" in options and by != "trending":
        yield "--window needs --by trending."
    if verb == "top" and "half_life" in options and by in ("trending", "quantity", "revenue"):
        yield f"--half-life and --by {by} cannot be used together."
    if verb == "pairs" and "min_score" in options and "by" not in options:
        yield "--min-score needs --by, since pairs gives every measure."
    if not 2 <= question.value("max_size") <= LARGEST_SET:
        yield f"--max-size must be from 2 to {LARGEST_SET}."
    elif options.get("min_size", 2) > question.value("max_size"):
        yield f"--min-size {options['min_size']} needs a --max-size of at least that."
    if verb == "cart" and not question.seeds:
        yield "cart needs at least one ITEM."
    if verb == "explain" and len(question.seeds or []) < 2:
        yield "explain needs two different items."
    of_pairs = question.flags("weight", "half_life", "x_where", "y_where", "then")
    if verb == "explain" and of_pairs and len(question.seeds or []) > 2:
        yield f"{of_pairs} can go only with a pair, not with a longer rule."
    if verb == "evaluate":
        yield from _of_evaluate(question)


def _of_evaluate(question: Question) -> Iterator[str]:
    options, measures = question.options, question.value("by")
    weights = question.flags("weight", "half_life")
    if "damped_mean" in measures:
        of_lists = [name for name in options if (OPTIONS[name].stage or ROWS) > ROWS]
        others = question.without("by", "damping", "damp_toward").flags(*of_lists)
        if unused := "other measures" if len(measures) > 1 else others:
            yield f"--by damped_mean predicts ratings, not lists, so it cannot go with {unused}."
    elif "damp_toward" in options:
        yield "--damp-toward needs --by damped_mean."
    elif "damping" in options and DEFAULT_DAMPING.keys().isdisjoint(measures):
        yield "--damping needs a damped measure in --by."
    elif weights and set(CHANCE_MEASURES).isdisjoint(measures):
        yield f"{weights} can weigh only --by {' or '.join(CHANCE_MEASURES)}."
    if question.by_content:
        yield "evaluate uses --tags only with --fallback."
    if isinstance(options.get("holdout"), str) and options.get("split", "time") != "time":
        yield "--holdout as a date needs --split time."
