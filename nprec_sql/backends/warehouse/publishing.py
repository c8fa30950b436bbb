"""Runs a script, or writes it out for another client to run. Neither way can lose a table."""

from contextlib import suppress

from nprec_sql.backends.warehouse.script import Job, Script
from nprec_sql.backends.warehouse.session import Result, Session
from nprec_sql.core.errors import DataError


def script_text(script: Script) -> str:
    """Safe even in a client that goes on after an error."""
    macros, job = script.macros, script.job
    if len(script.build) == 1 and not script.into:
        return f"{script.build[0]}\n"
    is_one_transaction = script.into and script.dialect == "postgres"
    turn = script.into[-1] if script.into else script.name
    statements = [macros.enter_utc(), macros.take_turn(turn)]
    # An earlier run may have been cut short, and left its steps.
    statements += [] if is_one_transaction or script.dialect == "bigquery" else script.clean_up
    statements += script.build
    if job and script.dialect == "postgres":
        statements.append(macros.publish_on_postgres(job))
    elif job:
        macros.publish_in_script(job, statements.append)
    if script.into:
        statements += [*script.clean_up, macros.end_turn(turn), macros.leave_utc()]
    if is_one_transaction:
        # Behind a connection pooler, temporary tables last for one transaction.
        statements = [macros.begin_work(), *statements, macros.end_work()]
    return ";\n\n".join(filter(None, statements)) + ";\n"


def run_script(session: Session, script: Script) -> Result:
    """The rows of the final select, unless they go into a table."""
    try:
        for statement in script.build:
            result = _build(session, script, statement)
        if script.job:
            _replace_rows(session, script, script.job)
    finally:
        for statement in script.clean_up:
            with suppress(DataError):
                session.run(statement)
    return result


def _build(session: Session, script: Script, statement: str) -> Result:
    try:
        return session.run(statement)
    except DataError as error:
        message = str(error).lower()
        is_new_table = script.into and not script.job
        if is_new_table and "exist" in message and script.into[-1].lower() in message:
            table = ".".join(script.into)
            raise DataError(f"{error}. Add --replace to replace {table}.") from None
        raise


def _replace_rows(session: Session, script: Script, job: Job) -> None:
    macros = script.macros
    if script.dialect == "postgres":
        session.run(macros.publish_on_postgres(job))
        return
    session.run(macros.create_if_missing(job))
    _, [(would_empty, has_other_columns)] = session.run(macros.draft_checks(job))
    if would_empty:
        raise DataError(macros.empty_result_message(job))
    old, new = (
        [name.lower() for name in session.run(macros.no_rows(macros.table_name(table)))[0]]
        for table in (job.table, job.draft)
    )
    statements: list[str] = []
    if old == new and not has_other_columns:
        session.run(macros.approve_draft(job))
        macros.replace_rows(job, statements.append)
    elif macros.may_rebuild():
        macros.rebuild_table(job, statements.append)
    else:
        raise DataError(macros.other_columns_message(job))
    reads_of_inputs = [macros.no_rows(table) for table in job.inputs]
    with session.all_or_nothing(bool(macros.needs_transaction())):
        for statement in statements:
            try:
                session.run(statement)
            except DataError:
                if statement in reads_of_inputs:
                    raise DataError(macros.input_message(job)) from None
                raise
